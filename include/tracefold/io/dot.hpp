#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/io/detail/models/dot_text.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io {

/// The automaton in DOT, as AALpy and AutomataLib write it: an edge for each transition, a double
/// circle for each accepting state, and an edge from a hidden `__start` node to each initial one.
/// Linear.
inline std::string write_dot(const nfa<std::string>& model) {
  return detail::dot_text(model, false);
}

/// A Mealy machine in DOT, as AALpy and LearnLib write one: plain circles, and `input/output` on
/// each edge. A guessed transition is dashed. Linear.
inline std::string write_mealy_dot(const nfa<std::string>& model) {
  return detail::dot_text(model, true);
}

}  // namespace tracefold::io
