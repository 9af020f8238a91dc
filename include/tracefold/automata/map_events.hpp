#pragma once

#include <functional>
#include <type_traits>
#include <vector>

#include <tracefold/automata/automaton_traits.hpp>

namespace tracefold {

/// The automaton with `projection(event)` in place of each event, such as its name for io/. States
/// keep their numbers. Transitions that become equal are joined. Takes O(n + m), and sorts the
/// new events.
template <automaton Automaton, std::invocable<const event_t<Automaton>&> Projection>
[[nodiscard]] auto map_events(const Automaton& model, Projection projection) {
  using mapped = owned_event_t<std::invoke_result_t<Projection&, const event_t<Automaton>&>>;
  const auto& source = as_nfa(model);
  alphabet<mapped> events;
  std::vector<event_id> ids;
  for (const auto& value : source.events()) {
    ids.push_back(events.intern(std::invoke(projection, value)));
  }
  alphabet<mapped> sorted = events.sorted();
  const std::vector<event_id> places = sorted.absorb(events);
  for (event_id& id : ids) {
    id = places[id];
  }
  return nfa<mapped, typename nfa_t<Automaton>::index, typename nfa_t<Automaton>::allocator_type>(
      sorted, detail::rename_events(source.structure(), ids), source.get_allocator());
}

}  // namespace tracefold
