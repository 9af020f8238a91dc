#pragma once

#include <string>
#include <string_view>

#include <tracefold/automata/nfa.hpp>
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
    detail::append(out, "  s", step.source, " --> s", step.target, " : ");
    for (const char byte : model.events()[step.event]) {
      const auto code = static_cast<unsigned char>(byte);
      const bool is_plain = code >= 0x80 || detail::is_digit(byte) || detail::is_letter(byte);
      is_plain ? detail::append(out, byte) : detail::append(out, '#', unsigned{code}, ';');
    }
    out += '\n';
  });
  for (const endpoint& end : model.structure().accepting()) {
    detail::append(out, "  s", end.state, " --> [*]\n");
  }
  return out;
}

}  // namespace tracefold::io
