#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include <graphviz/cgraph.h>

#include <tracefold/io/detail/models/dot_automaton.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io {

/// Reads DOT as `write_dot`, AALpy and AutomataLib write it, with Graphviz's own parser.
/// If a file from another tool marks no state as accepting, all states accept. Takes O(m log m).
inline result<nfa<std::string>> read_dot(source& input) {
  const auto text = input.whole(max_model_bytes);
  if (!text) {
    return text.error();
  }
  // Graphviz's parser keeps its state in globals.
  static std::mutex parsing;
  const std::lock_guard one_at_a_time(parsing);
  const agerrlevel_t usual = agseterr(AGMAX);
  // It also counts lines across calls, unless the text says which line comes next.
  const std::string numbered = detail::concat("\n# 1\n", *text);
  const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(numbered.c_str()), agclose);
  const bool failed = agreseterrors() > 0;
  const std::unique_ptr<char, void (*)(void*)> message(failed ? aglasterr() : nullptr, std::free);
  agseterr(usual);
  if (!graph) {
    return input.fail(
        0,
        "is not DOT: " + printable(detail::trimmed(message ? message.get() : "it holds no graph")));
  }
  auto model = detail::dot_automaton(graph.get(), detail::is_own_dot(*text)).build();
  return model ? std::move(model) : input.fail(0, model.error());
}

}  // namespace tracefold::io
