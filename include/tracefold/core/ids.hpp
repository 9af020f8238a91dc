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

/// The integer in which a container stores its ids. A narrow one saves memory.
template <class T>
concept index_type = std::unsigned_integral<T> && !std::same_as<T, bool>;

/// Closes each trace in a flat run of event ids.
template <index_type Index = event_id>
inline constexpr Index end_of_trace = std::numeric_limits<Index>::max();

}  // namespace tracefold
