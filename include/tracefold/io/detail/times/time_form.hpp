#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <tracefold/io/log_options.hpp>

namespace tracefold::io::detail {

/// What a time says of its date. All the times of a log must be of one kind.
enum class time_kind : std::uint8_t { number, clock_only, yearless, dated };

/// The orders in which a date of digits can be read.
inline constexpr std::array date_orders = {date_order::day_first, date_order::month_first,
                                           date_order::year_first};

/// A set of `date_orders`, with a bit for each.
using order_set = unsigned;
inline constexpr order_set all_orders = 0b111;

constexpr std::size_t place_of(date_order order) { return static_cast<std::size_t>(order) - 1; }
constexpr order_set set_of(date_order order) { return 1U << place_of(order); }

/// A date without a year is placed in this one. It is a leap year, so that every date exists.
inline constexpr int stand_in_year = 2000;

/// All that a written time says besides its clock time. Many rows share one, so it is parsed once.
struct time_form {
  time_kind kind = time_kind::dated;
  order_set orders = all_orders;         ///< The orders in which the date is valid.
  std::array<std::int32_t, 3> days{};    ///< The days since 1970, in each of those orders.
  std::optional<std::int32_t> offset{};  ///< From UTC, in minutes.
  bool has_clock = true;
  enum class half_day : std::uint8_t { none, am, pm } half = half_day::none;
  char doubtful_mark = 0;  ///< For a number; see `plain_number`.
  /// For a number that could be a date: how many of its last digits would be the clock time.
  int clock_digits = 0;
};

}  // namespace tracefold::io::detail
