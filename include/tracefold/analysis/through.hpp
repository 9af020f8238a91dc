#pragma once

#include <vector>

#include <tracefold/analysis/detail/marked_events.hpp>
#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/trim.hpp>

namespace tracefold {

/// The automaton of the accepted traces that hold one of `events`. It keeps the counts.
/// Takes O(n + m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> through(const Automaton& model,
                                       const std::vector<event_t<Automaton>>& events) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::trim_graph(graph<>(
      detail::through_draft(source.structure(), detail::marks_of(source.events(), events)))));
}

}  // namespace tracefold
