#!/usr/bin/env bash
# Fuzzes every parser for the given number of seconds, starting from small valid files.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p build/fuzz/corpus
clang++-19 -std=c++20 -O1 -gline-tables-only -fsanitize=fuzzer,address,undefined \
  -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -Iinclude tests/fuzz/fuzz_readers.cpp \
  -lcsv -lexpat -lre2 -lz -lcgraph -ldate-tz -DUSE_OS_TZDB=1 -DONLY_C_LOCALE=1 -o build/fuzz/fuzz_readers
cd build/fuzz
seed() { printf '%b' "$2" >"corpus/$1"; }
seed lines '\x0copen read\tclose\r\n\nopen\n'
seed abbadingo '\x0c2 2:1\n1 2 a:1 b\n0 0\n'
seed stamina '\x0c+ a b\n- \n? a\n'
seed csv '\x0ccase;event;timestamp\n1;"a""b";01/02/2024 9:00 PM\n1;c;Mar 3, 2024 10:00:00.5+01:00\n'
seed xes '\x0c<log><trace><event><string key="concept:name" value="a"/></event></trace></log>'
seed jsonl '\x0c{"case":1,"event":"a","timestamp":"2024-01-01T10:00:00Z"}\n'
seed regex '\x071 a Dec 10 06:55:46\n1 b 10/Oct/2000:13:55:36 -0700\n'
seed blocks '\x0ca\nb\n--\na\n'
seed raw '\x09Mar 1 10:00:00 h a[1]: got 3\n\tat b\nMar 1 10:00:01 h a[1]: done\nMar 1 10:00:02 h a[2]: got 4\n'
seed aut '\x0edes (0, 1, 2)\n(0, "a\\x41", 1)\n'
seed mata '\x0f@NFA-explicit\n%Initial q0\n%Final q1\nq0 "a b" q1\n'
seed att '\x100 1 a a 0.5\n1\n'
seed dot '\x11digraph { s -> a; a -> a [label="&amp;"] }'
{ printf '\x0d' && cat ../../tests/data/ensemble-v1.json; } >corpus/json
# Graphviz's parser leaks on bad input.
./fuzz_readers corpus -max_total_time="${1:-60}" -max_len=600 -detect_leaks=0 -timeout=10
