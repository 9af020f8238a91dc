#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/io/detail/models/dot_labels.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io {

/// The automaton in DOT, as AALpy and AutomataLib write it: an edge for each transition, a double
/// circle for each accepting state, and an edge from a hidden `__start` node to each initial one.
/// Linear.
inline std::string write_dot(const nfa<std::string>& model) {
  std::vector<std::string> labels;
  for (const std::string& name : model.events()) {
    labels.push_back(detail::dot_escape(name));
  }
  std::string out = "digraph model {\n";
  for (state_id state = 0; state < model.state_count(); ++state) {
    detail::append(out, 's', state, " [label=\"s", state,
                   "\", shape=", model.is_accepting(state) ? "doublecircle" : "circle", "];\n");
  }
  model.structure().for_each_edge([&](const edge& step) {
    detail::append(out, 's', step.source, " -> s", step.target, " [label=\"", labels[step.event],
                   "\"];\n");
  });
  std::size_t number = 0;
  for (const endpoint& start : model.structure().initial()) {
    detail::append(out, "__start", number, " [label=\"\", shape=none];\n__start", number, " -> s",
                   start.state, ";\n");
    ++number;
  }
  return out + "}\n";
}

}  // namespace tracefold::io
