#pragma once

#include <ostream>
#include <type_traits>

#include <tracefold/core/alphabet.hpp>

namespace tracefold::detail {

/// Prints an event by its own `<<`. One that has none is printed as its number, or else as its id.
template <class Event, class Allocator>
void print_event(std::ostream& out, const alphabet<Event, Allocator>& events, event_id id) {
  if constexpr (requires { out << events[id]; }) {
    out << events[id];
  } else if constexpr (std::is_enum_v<Event>) {
    out << +static_cast<std::underlying_type_t<Event>>(events[id]);
  } else {
    out << '#' << id;
  }
}

}  // namespace tracefold::detail
