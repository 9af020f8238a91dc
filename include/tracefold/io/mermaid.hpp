#pragma once

#include <string>
#include <string_view>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/io/detail/drawing/scene_text.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io {

/// The automaton as a Mermaid state diagram. Punctuation in names is written as entity codes.
/// Linear.
inline std::string write_mermaid(const nfa<std::string>& model) {
  std::string out = "stateDiagram-v2\n";
  for (const endpoint& start : model.structure().initial()) {
    detail::append(out, "  [*] --> s", start.state, '\n');
  }
  model.structure().for_each_edge([&](const edge& step) {
    detail::append(out, "  s", step.source, " --> s", step.target, " : ",
                   detail::mermaid_text(model.events()[step.event]), '\n');
  });
  for (const endpoint& end : model.structure().accepting()) {
    detail::append(out, "  s", end.state, " --> [*]\n");
  }
  return out;
}

}  // namespace tracefold::io
