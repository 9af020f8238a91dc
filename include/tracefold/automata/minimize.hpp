#pragma once

#include <tracefold/automata/determinize.hpp>
#include <tracefold/automata/quotient.hpp>
#include <tracefold/automata/refinement.hpp>
#include <tracefold/automata/trim.hpp>

namespace tracefold {
namespace detail {

template <class Graph>
result<graph_draft> minimize_draft(const Graph& structure, const construction_options& options) {
  graph<> deterministic(trim_draft(structure));
  if (!deterministic.is_deterministic()) {
    const auto draft = determinize_draft(deterministic, options);
    if (!draft) {
      return draft.error();
    }
    deterministic = graph<>(*draft);
  }
  const auto labels = right_invariant_labels(deterministic, options.control);
  if (labels.stopped == stop_reason::cancelled) {
    return error{"minimizing was cancelled"};
  }
  const graph<> minimal(quotient_draft(deterministic, partition<>(labels.of_state)));
  const auto number = breadth_first_numbers(minimal);
  return rename_states(minimal.draft(), number.size(),
                       [&](state_id state) { return number[state]; });
}

}  // namespace detail

/// The smallest DFA of the language, without a dead state, numbered breadth first.
/// A DFA takes O(m log n) and keeps its counts; anything else is determinized first.
template <automaton Automaton>
[[nodiscard]] result<dfa_t<Automaton>> minimize(const Automaton& model,
                                                const construction_options& options = {}) {
  const auto& source = as_nfa(model);
  return detail::to_dfa(source, detail::minimize_draft(source.structure(), options));
}

}  // namespace tracefold
