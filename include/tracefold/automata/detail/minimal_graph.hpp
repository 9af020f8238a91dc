#pragma once

#include <variant>

#include <tracefold/automata/detail/determinize_graph.hpp>
#include <tracefold/automata/detail/quotient_graph.hpp>
#include <tracefold/automata/detail/refinement.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold::detail {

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
    return cancelled("minimizing");
  }
  const graph<> minimal = quotient_graph(deterministic, labels.of_state);
  const reachable search(minimal);
  return rename_states(minimal, search.count, [&](state_id state) { return search.number[state]; });
}

}  // namespace tracefold::detail
