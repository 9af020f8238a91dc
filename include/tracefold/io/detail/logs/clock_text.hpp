#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <tracefold/io/detail/text/unicode.hpp>
#include <tracefold/io/timestamp.hpp>

namespace tracefold::io::detail {

inline constexpr std::int64_t microseconds_a_day = 86'400'000'000;

/// Days since 1970, if there is such a date.
inline std::optional<std::int64_t> day_number(int year, int month, int day) {
  const std::chrono::year_month_day date{std::chrono::year(year),
                                         std::chrono::month(static_cast<unsigned>(month)),
                                         std::chrono::day(static_cast<unsigned>(day))};
  return year >= 0 && date.ok()
             ? std::optional<std::int64_t>(std::chrono::sys_days(date).time_since_epoch().count())
             : std::nullopt;
}

/// Reads the one spelling that most logs have, by fixed places: 2024-03-01T10:30:00, with any
/// fraction, and Z or +01:00. Tells whether `text` is that; `time_parser` knows all the rest.
[[gnu::flatten]] inline bool read_iso_time(std::string_view text, timestamp& time) {
  if (text.size() < 19 || text[4] != '-' || text[7] != '-' || text[13] != ':' || text[16] != ':' ||
      (text[10] != 'T' && text[10] != ' ')) {
    return false;
  }
  bool fits = true;
  const auto pair = [&](std::size_t at, int most) {
    const int value = 10 * (text[at] - '0') + (text[at + 1] - '0');
    fits &= is_digit(text[at]) && is_digit(text[at + 1]) && value <= most;
    return value;
  };
  const auto days = day_number(100 * pair(0, 99) + pair(2, 99), pair(5, 12), pair(8, 31));
  int seconds = (pair(11, 23) * 60 + pair(14, 59)) * 60 + pair(17, 59);
  std::size_t at = 19;
  std::uint32_t nanos = 0;
  if (at < text.size() && text[at] == '.') {
    ++at;
    for (std::uint32_t worth = 100'000'000; at < text.size() && is_digit(text[at]);
         worth /= 10, ++at) {
      nanos += worth * static_cast<std::uint32_t>(text[at] - '0');
    }
  }
  if (text.size() == at + 6 && (text[at] == '+' || text[at] == '-') && text[at + 3] == ':') {
    seconds -= (text[at] == '+' ? 60 : -60) * (pair(at + 1, 23) * 60 + pair(at + 4, 59));
  } else {
    fits &= text.size() == at || (text.size() == at + 1 && text[at] == 'Z');
  }
  time = {days.value_or(0) * microseconds_a_day + seconds * std::int64_t{1'000'000} + nanos / 1000,
          nanos % 1000};
  return fits && days;
}

}  // namespace tracefold::io::detail
