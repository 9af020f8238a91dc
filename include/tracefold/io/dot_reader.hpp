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
/// Takes O(m log m).
inline result<nfa<std::string>> read_dot(source& input) {
  const auto text = input.whole(max_model_bytes);
  if (!text) {
    return text.error();
  }
  // Graphviz's parser keeps its state in globals.
  static std::mutex parsing;
  const std::lock_guard one_at_a_time(parsing);
  const agerrlevel_t usual = agseterr(AGMAX);
  agreadline(1);
  const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(std::string(*text).c_str()),
                                                            agclose);
  const bool failed = agreseterrors() > 0;
  const std::unique_ptr<char, void (*)(void*)> message(failed ? aglasterr() : nullptr, std::free);
  agseterr(usual);
  if (!graph) {
    return input.fail(
        0,
        "is not DOT: " + printable(detail::trimmed(message ? message.get() : "it holds no graph")));
  }
  auto model = detail::automaton_of(graph.get());
  return model ? std::move(model) : input.fail(0, model.error().cause);
}

}  // namespace tracefold::io
