#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <tracefold/io/detail/times/clock_text.hpp>
#include <tracefold/io/timestamp.hpp>

namespace tracefold::io::detail {

/// A time that `read_iso_time` has read.
struct iso_time {
  timestamp value;  ///< In UTC if there is an offset, and otherwise as it stands.
  bool has_offset = false;
  std::string_view fraction;  ///< The digits of the fraction of a second.
};

/// Reads the spelling that most logs have, by the fixed places of its fields: 2024-03-01T10:30:00,
/// with any fraction, and with Z, +01:00 or no offset. Returns false for any other text.
[[gnu::flatten]] inline bool read_iso_time(std::string_view text, iso_time& time) {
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
  const std::chrono::year_month_day day{std::chrono::year(100 * pair(0, 99) + pair(2, 99)),
                                        std::chrono::month(static_cast<unsigned>(pair(5, 12))),
                                        std::chrono::day(static_cast<unsigned>(pair(8, 31)))};
  int seconds = (pair(11, 23) * 60 + pair(14, 59)) * 60 + pair(17, 59);
  std::size_t at = 19;
  std::uint32_t nanos = 0;
  time.fraction = {};
  if (at < text.size() && (text[at] == '.' || text[at] == ',')) {
    time.fraction = leading_digits(text.substr(at + 1));
    nanos = billionths(time.fraction);
    fits &= !time.fraction.empty();
    at += 1 + time.fraction.size();
  }
  time.has_offset = text.size() != at;
  if (text.size() == at + 6 && (text[at] == '+' || text[at] == '-') && text[at + 3] == ':') {
    seconds -= (text[at] == '+' ? 60 : -60) * (pair(at + 1, 23) * 60 + pair(at + 4, 59));
  } else {
    fits &= text.size() == at || (text.size() == at + 1 && text[at] == 'Z');
  }
  if (!fits || !day.ok()) {
    return false;
  }
  time.value = {std::chrono::sys_days(day).time_since_epoch().count() * microseconds_a_day +
                    seconds * microseconds_a_second + nanos / 1000,
                nanos % 1000};
  return true;
}

}  // namespace tracefold::io::detail
