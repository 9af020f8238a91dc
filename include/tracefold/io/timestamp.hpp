#pragma once

#include <cstdint>

#include <tracefold/io/log_options.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io {

/// A point in time that sorts by `coarse`, then `fine`.
struct timestamp {
  std::int64_t coarse = 0;  ///< Microseconds since 1970 for a date; the whole part of a number.
  std::uint32_t fine = 0;   ///< Nanoseconds on top for a date; billionths for a number.
  bool is_number = false;
  bool has_no_date = false;
  /// The order that this date proves, as 30/03/2024 does.
  date_order proves = date_order::unknown;
  /// A date that reads both ways is given day first. Month first, it is this many days later.
  std::int16_t month_first_shift = 0;
};

}  // namespace tracefold::io
