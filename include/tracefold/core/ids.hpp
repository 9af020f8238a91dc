#pragma once

#include <concepts>
#include <cstdint>
#include <limits>

namespace tracefold {

/// An event's number in its alphabet, counted from 0.
using event_id = std::uint32_t;

/// A state's number in its automaton, counted from 0.
using state_id = std::uint32_t;

/// How often something happened in a log. Zero means that it is not known.
using count_type = std::uint64_t;

/// The id that no event, state or block has.
inline constexpr std::uint32_t no_id = std::numeric_limits<std::uint32_t>::max();

/// An integer type in which ids or counts can be stored.
template <class T>
concept index_type = std::unsigned_integral<T> && !std::same_as<T, bool>;

/// The integers in which a log or an automaton stores its event ids, state ids and counts. A
/// transition takes one of each. A container that outgrows one throws `std::length_error`.
template <index_type Event, index_type State = state_id, index_type Count = count_type>
struct id_widths {
  using event = Event;  ///< For an event's id.
  using state = State;  ///< For a state's id.
  using count = Count;  ///< For how often a transition was taken.
};

/// The `Index` argument of a container: an `id_widths`, or one integer type. An integer of less
/// than 32 bits narrows the events to itself and the counts to 32 bits, and leaves the states at 32
/// bits.
template <class T>
concept index_choice = index_type<T> || index_type<typename T::event>;

/// Closes each trace in a flat run of event ids.
template <index_type Index = event_id>
inline constexpr Index end_of_trace = std::numeric_limits<Index>::max();

}  // namespace tracefold
