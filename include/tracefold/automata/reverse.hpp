#pragma once

#include <tracefold/automata/automaton_traits.hpp>

namespace tracefold {
namespace detail {

template <class Graph>
graph<> reverse_graph(const Graph& structure) {
  return {structure.state_count(), structure.accepting(), structure.initial(), [&](auto visit) {
            structure.for_each_edge([&](const edge& step) {
              visit({step.target, step.event, step.source, step.count});
            });
          }};
}

}  // namespace detail

/// The automaton of the reversed traces, with the same state numbers. Takes O(n + m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> reverse(const Automaton& model) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::reverse_graph(source.structure()));
}

}  // namespace tracefold
