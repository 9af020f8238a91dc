#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/detail/reverse_graph.hpp>

namespace tracefold {

/// The automaton of the reversed traces, with the same state numbers. Takes O(n + m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> reverse(const Automaton& model) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::reverse_graph(source.structure()));
}

}  // namespace tracefold
