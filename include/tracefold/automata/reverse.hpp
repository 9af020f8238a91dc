#pragma once

#include <utility>

#include <tracefold/automata/automaton_traits.hpp>

namespace tracefold {
namespace detail {

inline graph_draft reverse_draft(graph_draft draft) {
  for (edge& step : draft.edges) {
    std::swap(step.source, step.target);
  }
  draft.initial.swap(draft.accepting);
  return draft;
}

template <class Graph>
graph<> reverse_graph(const Graph& structure) {
  return graph<>(reverse_draft(structure.draft()));
}

}  // namespace detail

/// The automaton of the reversed traces, with the same state numbers. Takes O(n + m log m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> reverse(const Automaton& model) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::reverse_draft(source.structure().draft()));
}

}  // namespace tracefold
