#pragma once

#include <cstdint>

#include <tracefold/io/detail/times/time_reading.hpp>
#include <tracefold/io/timestamp.hpp>
#include <tracefold/traces/timed_log.hpp>

namespace tracefold::io::detail {

/// The seconds from one time to a later one, or `unknown_wait`. A plain number counts seconds,
/// unless it is so large that it must count milliseconds, microseconds or nanoseconds since 1970.
inline double seconds_between(timestamp from, timestamp to, time_kind kind,
                              const time_reading& reading) {
  const bool is_number = kind == time_kind::number;
  if (to < from || (is_number && reading.order != date_order::unknown)) {
    return unknown_wait;
  }
  const auto coarse = static_cast<double>(static_cast<std::uint64_t>(to.coarse) -
                                          static_cast<std::uint64_t>(from.coarse));
  const double fine = (static_cast<double>(to.fine) - static_cast<double>(from.fine)) / 1e9;
  if (!is_number) {
    return coarse / 1e6 + fine;
  }
  const auto size = static_cast<double>(to.coarse);
  return (coarse + fine) / (size >= 1e17 ? 1e9 : size >= 1e14 ? 1e6 : size >= 1e11 ? 1e3 : 1);
}

}  // namespace tracefold::io::detail
