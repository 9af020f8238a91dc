#pragma once

#include <vector>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/trim.hpp>

namespace tracefold {
namespace detail {

template <class Graph>
graph<> frequent_graph(const Graph& structure, count_type least) {
  graph_draft draft = structure.draft();
  const auto is_rare = [least](const auto& part) { return part.count < least; };
  std::erase_if(draft.edges, is_rare);
  std::erase_if(draft.initial, is_rare);
  std::erase_if(draft.accepting, is_rare);
  return trim_graph(graph<>(draft));
}

}  // namespace detail

/// The automaton without the transitions, starts and ends that were taken fewer than `least` times,
/// trimmed. It rejects the odd traces of the very log that it was built from. Reduce after this,
/// not before: joined transitions add up their counts. Takes O(n + m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> without_rare(const Automaton& model, count_type least) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::frequent_graph(source.structure(), least));
}

}  // namespace tracefold
