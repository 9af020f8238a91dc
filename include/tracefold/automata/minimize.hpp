#pragma once

#include <tracefold/automata/determinize.hpp>
#include <tracefold/automata/quotient.hpp>
#include <tracefold/automata/refinement.hpp>
#include <tracefold/automata/trim.hpp>

namespace tracefold {
namespace detail {

/// `trimmed` must have no state outside an accepting path.
inline result<graph<>> minimal_graph(const graph<>& trimmed, const construction_options& options) {
  const bool is_deterministic = trimmed.is_deterministic();
  const auto made = is_deterministic ? graph<>() : determinize_graph(trimmed, options);
  if (!made) {
    return made.error();
  }
  const graph<>& deterministic = is_deterministic ? trimmed : *made;
  auto labels = right_invariant_labels(deterministic, options.control);
  if (labels.stopped == stop_reason::cancelled) {
    return error{"minimizing was cancelled"};
  }
  const graph<> minimal = quotient_graph(deterministic, labels.of_state);
  const reachable search(minimal);
  return rename_states(minimal, search.count, [&](state_id state) { return search.number[state]; });
}

}  // namespace detail

/// The smallest DFA of the language, without a dead state, numbered breadth first.
/// A DFA takes O(m log n) and keeps its counts; anything else is determinized first.
template <automaton Automaton>
[[nodiscard]] result<dfa_t<Automaton>> minimize(const Automaton& model,
                                                const construction_options& options = {}) {
  const auto& source = as_nfa(model);
  return detail::to_dfa(source,
                        detail::minimal_graph(detail::trim_graph(source.structure()), options));
}

}  // namespace tracefold
