#pragma once

#include <vector>

#include <tracefold/automata/detail/complement_graph.hpp>
#include <tracefold/automata/minimize.hpp>

namespace tracefold {

/// A DFA of the traces that `model` rejects, or an error at the limit. The traces are over the
/// model's own events and `more_events`, so a trace with any other event is rejected by both. It is
/// complete: every state has a transition for every event. Counts are lost. Exponential at worst.
template <automaton Automaton>
[[nodiscard]] result<dfa_t<Automaton>> complement(
    const Automaton& model, const std::vector<event_t<Automaton>>& more_events = {},
    const construction_options& options = {}) {
  const auto minimal = minimize(model, options);
  if (!minimal) {
    return minimal.error();
  }
  alphabet<event_t<Automaton>> all(minimal->events(), {});
  for (const auto& value : more_events) {
    all.intern(value);
  }
  auto events = all.sorted();
  const auto flipped = detail::complement_graph(
      detail::rename_events(minimal->structure(), events.absorb(minimal->events())), events.size(),
      options);
  if (!flipped) {
    return flipped.error();
  }
  return dfa_t<Automaton>({events, *flipped, minimal->get_allocator()});
}

}  // namespace tracefold
