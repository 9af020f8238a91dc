#!/usr/bin/env bash
# Runs clang-tidy on the sources of the configured build/sanitize. An argument, such as '.*analyzer',
# narrows them to the examples and the paths that match it.
set -euo pipefail
cd "$(dirname "$0")/.."

# Most of an example's time goes on the library's headers, so the examples are checked as one unit,
# each in its own namespace. One that specialises a template cannot be put in a namespace.
mapfile -t together < <(grep -L '^template <>' examples/*.cpp)
{
  grep -h '^#include <' "${together[@]}"
  for file in "${together[@]}"; do
    printf 'namespace %s_example {\n#include "../%s"\n}\n' "$(basename "$file" .cpp)" "$file"
  done
} >build/all_examples.cpp
clang-tidy-19 -quiet build/all_examples.cpp -- -std=c++20 -Iinclude -DUSE_OS_TZDB=1 -DONLY_C_LOCALE=1 &
examples_job=$!

others="^(?!.*/($(IFS='|'; echo "${together[*]}"))\$)${1:-}"
run-clang-tidy-19 -p build/sanitize -j "$(getconf _NPROCESSORS_ONLN)" -quiet "$others" 2>&1 |
  { grep -v 'warnings generated\|^$' || true; }
wait "$examples_job"
