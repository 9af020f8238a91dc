#pragma once

#include <tracefold/automata/detail/rename.hpp>
#include <tracefold/core/alphabet.hpp>

namespace tracefold::detail {

/// Two automata with their events renumbered into one alphabet, sorted where it can be.
template <class Event>
struct aligned_pair {
  template <class First, class Second>
  aligned_pair(const First& one, const Second& other) {
    alphabet<Event> all;
    all.absorb(one.events());
    all.absorb(other.events());
    events = all.sorted();
    first = rename_events(one.structure(), events.absorb(one.events()));
    second = rename_events(other.structure(), events.absorb(other.events()));
  }

  alphabet<Event> events;
  graph<> first;
  graph<> second;
};

}  // namespace tracefold::detail
