#pragma once

#include <compare>
#include <cstdint>

namespace tracefold::io {

/// A point in time, or a plain number, by which events are sorted.
struct timestamp {
  std::int64_t coarse = 0;  ///< For a date, microseconds since 1970. For a number, its whole part.
  std::uint32_t fine = 0;   ///< For a date, the nanoseconds on top. For a number, its billionths.

  friend auto operator<=>(const timestamp&, const timestamp&) = default;
};

}  // namespace tracefold::io
