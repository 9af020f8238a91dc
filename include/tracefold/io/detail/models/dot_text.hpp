#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/io/detail/models/dot_labels.hpp>
#include <tracefold/io/detail/text/strings.hpp>

namespace tracefold::io::detail {

inline std::string dot_text(const nfa<std::string>& model, bool is_mealy) {
  std::vector<std::string> labels;
  for (const std::string& name : model.events()) {
    labels.push_back(dot_escape(name));
  }
  std::string out = is_mealy ? "digraph mealy {\n" : "digraph model {\n";
  for (state_id state = 0; state < model.state_count(); ++state) {
    append(out, 's', state, " [label=\"s", state,
           "\", shape=", model.is_accepting(state) && !is_mealy ? "doublecircle" : "circle",
           "];\n");
  }
  const bool marks_guesses = is_mealy && model.has_counts();
  model.structure().for_each_edge([&](const edge& step) {
    append(out, 's', step.source, " -> s", step.target, " [label=\"", labels[step.event],
           marks_guesses && step.count == 0 ? "\", style=dashed];\n" : "\"];\n");
  });
  std::size_t number = 0;
  for (const endpoint& start : model.structure().initial()) {
    append(out, "__start", number, " [label=\"\", shape=none];\n__start", number, " -> s",
           start.state, ";\n");
    ++number;
  }
  return out + "}\n";
}

}  // namespace tracefold::io::detail
