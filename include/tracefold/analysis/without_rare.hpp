#pragma once

#include <tracefold/analysis/detail/frequent_graph.hpp>
#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/trim.hpp>

namespace tracefold {

/// The automaton without the transitions, starts and ends that were taken fewer than `least` times,
/// trimmed. It rejects the odd traces of the very log that it was built from. Reduce after this,
/// not before: joined transitions add up their counts. Takes O(n + m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> without_rare(const Automaton& model, count_type least) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::frequent_graph(source.structure(), least));
}

}  // namespace tracefold
