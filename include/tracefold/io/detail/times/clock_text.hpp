#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <tracefold/io/detail/text/strings.hpp>

namespace tracefold::io::detail {

inline constexpr std::int64_t microseconds_a_second = 1'000'000;
inline constexpr std::int64_t microseconds_an_hour = 3600 * microseconds_a_second;
inline constexpr std::int64_t microseconds_a_day = 24 * microseconds_an_hour;

/// The digits at the start of `text`.
inline std::string_view leading_digits(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_digit)};
}

/// The billionths that `digits` stand for after a decimal point.
inline std::uint32_t billionths(std::string_view digits) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < 9; ++i) {
    value = 10 * value + (i < digits.size() ? static_cast<std::uint32_t>(digits[i] - '0') : 0);
  }
  return value;
}

/// A clock time such as 10:30:00.25 inside a longer text.
struct clock_text {
  std::string_view before;
  std::string_view after{};
  int hour = 0;
  std::int64_t nanos = 0;       ///< Since the start of the hour, without `fraction`.
  std::string_view fraction{};  ///< The digits of a fraction of a second.
  char fraction_mark = 0;       ///< What stands before those digits.
  int fields = 0;               ///< How many of hour, minute and second there are.
};

/// Reads a clock time that starts at `text[at]`, with `separator` between its fields, or with
/// nothing between them if that is 0.
inline std::optional<clock_text> read_clock(std::string_view text, std::size_t at, char separator) {
  clock_text clock{text.substr(0, at)};
  std::string_view rest = text.substr(at);
  std::array<int, 3> values{};
  for (int& value : values) {
    const std::size_t gap = clock.fields != 0 && separator != 0 ? 1 : 0;
    if (gap != 0 && !rest.starts_with(separator)) {
      break;
    }
    const std::string_view digits = leading_digits(rest.substr(gap, 2));
    const bool may_be_short = separator == ':' || (separator == '.' && clock.fields == 0);
    if (digits.size() < (may_be_short ? 1U : 2U)) {
      break;
    }
    value = *parse_number<int>(digits);
    rest.remove_prefix(gap + digits.size());
    ++clock.fields;
  }
  if (clock.fields < (separator == 0 ? 1 : 2) || !leading_digits(rest).empty() || values[0] > 24 ||
      values[1] > 59 || values[2] > 60) {
    return std::nullopt;
  }
  clock.hour = values[0];
  clock.nanos = (values[1] * 60 + values[2]) * std::int64_t{1'000'000'000};
  if (rest.size() > 1 && is_digit(rest[1]) &&
      (rest[0] == '.' || rest[0] == ',' || rest[0] == ':')) {
    const std::string_view digits = leading_digits(rest.substr(1));
    if (clock.fields == 3) {
      clock.fraction = digits;
      clock.fraction_mark = rest[0];
    } else {
      // As in ISO 8601, the fraction belongs to the last field: 10:30.5 is 10:30:30.
      clock.nanos += billionths(digits) * std::int64_t{clock.fields == 2 ? 60 : 3600};
    }
    rest.remove_prefix(1 + digits.size());
  }
  clock.after = rest;
  return clock;
}

/// Finds a clock time with colons.
inline std::optional<clock_text> find_colon_clock(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    return std::nullopt;
  }
  std::size_t start = colon;
  while (start != 0 && is_digit(text[start - 1])) {
    --start;
  }
  // A colon may also end the date, as in 10/Oct/2000:13:55:36 and 2000-10-10:13:55:36.
  const bool ends_date = colon - start > 2 || (start == 8 && text[4] == '-' && text[7] == '-');
  return read_clock(text, ends_date ? colon + 1 : start, ':');
}

/// Finds the clock time in a date and time of any spelling: 10:30:00, 10.30.00 or 103000.
inline std::optional<clock_text> find_clock(std::string_view text) {
  std::size_t digits = 0;
  for (std::size_t at = 0; at + 1 < text.size() && text[at] != ':'; ++at) {
    digits += is_digit(text[at]) ? 1U : 0U;
    const bool is_iso = (text[at] == 'T' || text[at] == 't') && digits >= 6;
    if ((!is_iso && text[at] != ' ' && text[at] != '_' && text[at] != '-') || digits < 2) {
      continue;
    }
    if (auto dotted = read_clock(text, at + 1, '.')) {
      return dotted;
    }
    // With fewer digits before it, this could be the year of 30-03-2024.
    if (auto compact = digits >= 6 ? read_clock(text, at + 1, 0) : std::nullopt;
        compact && compact->fields >= (is_iso ? 1 : 2) &&
        text.substr(at + 1 + leading_digits(text.substr(at + 1)).size(), 1) != ":") {
      return compact;
    }
  }
  return find_colon_clock(text);
}

}  // namespace tracefold::io::detail
