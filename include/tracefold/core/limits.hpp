#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>

#include <boost/throw_exception.hpp>

#include <tracefold/core/ids.hpp>

namespace tracefold {

/// The most events or states that a container with this index type holds.
template <index_type Index>
inline constexpr std::size_t max_ids =
    std::min<std::uint64_t>(std::numeric_limits<Index>::max(), no_id) - 2;

/// How many states a subset or product construction builds unless told otherwise.
inline constexpr std::size_t default_state_limit = 2'000'000;

namespace detail {

[[noreturn]] inline void throw_overflow(const char* things, std::size_t limit) {
  boost::throw_exception(
      std::length_error("the index type holds at most " + std::to_string(limit) + " " + things));
}

/// Throws `std::length_error` unless `Index` can number that many things.
template <index_type Index>
void require_room(std::size_t count, const char* things) {
  if (count > max_ids<Index>) [[unlikely]] {
    throw_overflow(things, max_ids<Index>);
  }
}

}  // namespace detail
}  // namespace tracefold
