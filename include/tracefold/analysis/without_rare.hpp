#pragma once

#include <algorithm>

#include <tracefold/analysis/detail/frequent_graph.hpp>
#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/trim.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold {

/// The automaton without the transitions, starts and ends that were taken fewer than `least` times,
/// trimmed. It rejects the odd traces of the very log that it was built from. Reduce after this,
/// not before: joined transitions add up their counts. In a safety model, a run may still end
/// anywhere. A model that has lost its counts gives `errc::no_counts`. Takes O(n + m).
template <automaton Automaton>
[[nodiscard]] result<nfa_t<Automaton>> try_without_rare(const Automaton& model, count_type least) {
  const auto& source = as_nfa(model);
  if (least != 0 && source.initial_count() != 0 && !source.has_counts()) {
    return detail::fault(errc::no_counts,
                         "the model has no counts, so nothing in it is known to be rare");
  }
  const auto ends = source.structure().accepting();
  const bool is_safety_model =
      ends.size() == source.state_count() && std::ranges::count(ends, 0U, &endpoint::count) != 0;
  return source.rebuilt(
      detail::frequent_graph(source.structure(), least, is_safety_model ? 0 : least));
}

/// The same as `try_without_rare(...).value()`, for a model that is known to have counts.
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> without_rare(const Automaton& model, count_type least) {
  return try_without_rare(model, least).value();
}

}  // namespace tracefold
