#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tracefold/io/detail/logs/clock_text.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/log_options.hpp>
#include <tracefold/io/timestamp.hpp>

namespace tracefold::io::detail {

/// Reads the spellings that docs/formats.md lists. The calendar is the standard library's; its
/// stream-based parsing would take longer than all the rest of reading a CSV file.
class time_parser {
 public:
  std::optional<timestamp> parse(std::string_view text) {
    timestamp time;
    return read_iso_time(text, time) ? time : parse_any(text);
  }

  std::optional<timestamp> parse_any(std::string_view text) {
    rest_ = text;
    const std::size_t digits = digits_ahead();
    const bool may_be_number = text.size() < 8 || digits != 4 || text[4] == '.';
    if (const auto plain = may_be_number ? plain_number(text) : std::nullopt) {
      return plain;
    }
    timestamp time;
    const auto days = date(time);
    skip_any(" ,T:_");
    const auto micros = days ? clock(time) : std::nullopt;
    if (!micros || !rest_.empty()) {
      return std::nullopt;
    }
    time.coarse = *days * microseconds_a_day + *micros;
    return time;
  }

 private:
  [[nodiscard]] std::size_t digits_ahead() const {
    std::size_t count = 0;
    while (count < rest_.size() && is_digit(rest_[count])) {
      ++count;
    }
    return count;
  }

  /// -1 where there is no digit.
  int number(std::size_t most_digits) {
    int value = -1;
    for (; most_digits != 0 && !rest_.empty() && is_digit(rest_[0]); --most_digits) {
      value = 10 * std::max(value, 0) + (rest_[0] - '0');
      rest_.remove_prefix(1);
    }
    return value;
  }

  bool take(std::string_view any_of) {
    const bool found = !rest_.empty() && std::ranges::find(any_of, rest_[0]) != any_of.end();
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  void skip_any(std::string_view bytes) {
    while (take(bytes)) {
    }
  }

  /// The place of the next word in `words`, or -1. Three letters or more may stand for a word.
  template <std::size_t Count>
  int word(const std::array<std::string_view, Count>& words) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
    if (length == 0) {
      return -1;
    }
    const std::string given = lower_case(rest_.substr(0, length));
    const auto found = std::ranges::find_if(words, [&](std::string_view one) {
      return one == given || (length >= 3 && one.starts_with(given));
    });
    rest_.remove_prefix(found == words.end() ? 0 : length);
    return found == words.end() ? -1 : static_cast<int>(found - words.begin());
  }

  int month_name() {
    return 1 + word(std::array<std::string_view, 12>{"january", "february", "march", "april", "may",
                                                     "june", "july", "august", "september",
                                                     "october", "november", "december"});
  }

  std::uint32_t billionths() {
    const std::size_t digits = digits_ahead();
    auto value = static_cast<std::uint32_t>(std::max(number(9), 0));
    for (std::size_t i = digits; i < 9; ++i) {
      value *= 10;
    }
    rest_.remove_prefix(digits_ahead());
    return value;
  }

  std::optional<timestamp> plain_number(std::string_view text) {
    const bool negative = take("-");
    const auto whole = parse_number<std::int64_t>(rest_.substr(0, digits_ahead()));
    rest_.remove_prefix(digits_ahead());
    const std::uint32_t fraction = take(".,") ? billionths() : 0;
    const bool fits = whole && rest_.empty();
    rest_ = text;
    if (!fits) {
      return std::nullopt;
    }
    if (negative && fraction != 0) {
      return timestamp{-*whole - 1, 1'000'000'000 - fraction, true};
    }
    return timestamp{negative ? -*whole : *whole, fraction, true};
  }

  int year() {
    const std::size_t digits = digits_ahead();
    const int value = number(4);
    return digits == 2 ? value + (value < 69 ? 2000 : 1900) : digits == 4 ? value : -1;
  }

  /// Syslog leaves the year out, so a jump back of more than six months is taken as New Year.
  int implied_year(int month) {
    years_passed_ += month < last_month_ - 6                       ? 1
                     : month > last_month_ + 6 && last_month_ != 0 ? -1
                                                                   : 0;
    last_month_ = month;
    return 2000 + 4 * std::clamp(years_passed_, -100, 100);
  }

  std::optional<std::int64_t> date_with_month_name(int month, int day) {
    skip_any(" ,./-");
    const bool has_year =
        digits_ahead() == 4 || (digits_ahead() == 2 && !rest_.substr(2).starts_with(':'));
    return day_number(has_year ? year() : implied_year(month), month, day);
  }

  std::optional<std::int64_t> date(timestamp& time) {
    const std::size_t digits = digits_ahead();
    if (digits == 4 || digits == 8) {
      const int in_year = number(4);
      take("-/.");
      const int month = digits_ahead() != 0 ? number(2) : month_name();
      take("-/.");
      return day_number(in_year, month, number(2));
    }
    if (digits != 0 && rest_.substr(digits).starts_with(':')) {
      time.has_no_date = true;
      return 0;
    }
    word(std::array<std::string_view, 7>{"monday", "tuesday", "wednesday", "thursday", "friday",
                                         "saturday", "sunday"});
    skip_any(" ,");
    if (const int month = month_name(); month != 0) {
      skip_any(" .-");
      return date_with_month_name(month, number(2));
    }
    const int first = number(2);
    skip_any(" ./-");
    if (const int month = month_name(); month != 0) {
      return date_with_month_name(month, first);
    }
    const int second = number(2);
    skip_any(" ./-");
    const int in_year = year();
    const auto day_first = day_number(in_year, second, first);
    const auto month_first = day_number(in_year, first, second);
    if (day_first && month_first) {
      time.month_first_shift = static_cast<std::int16_t>(*month_first - *day_first);
    } else {
      time.proves = day_first ? date_order::day_first : date_order::month_first;
    }
    return day_first ? day_first : month_first;
  }

  /// Microseconds since midnight in UTC. A time without an offset is taken as it stands.
  std::optional<std::int64_t> clock(timestamp& time) {
    if (rest_.empty()) {
      return 0;
    }
    int hour = number(2);
    take(":.");
    const int minute = number(2);
    take(":.");
    const int second = std::max(number(2), 0);
    const std::uint32_t nanos = take(".,:") ? billionths() : 0;
    time.fine = nanos % 1000;
    skip_any(" ");
    if (const int half = word(std::array<std::string_view, 2>{"am", "pm"}); half >= 0) {
      hour = hour >= 1 && hour <= 12 ? hour % 12 + 12 * half : -1;
      skip_any(" ");
    }
    const auto offset = offset_minutes();
    if (hour < 0 || hour > 24 || minute < 0 || minute > 59 || second > 60 || !offset) {
      return std::nullopt;
    }
    return ((hour * 60 + minute - *offset) * std::int64_t{60} + second) * 1'000'000 + nanos / 1000;
  }

  std::optional<int> offset_minutes() {
    word(std::array<std::string_view, 3>{"z", "utc", "gmt"});
    const int sign = take("+") ? 1 : take("-") ? -1 : 0;
    if (sign == 0) {
      return 0;
    }
    const int hours = number(2);
    take(":");
    const int minutes = std::max(number(2), 0);
    return hours < 0 || hours > 23 || minutes > 59 ? std::nullopt
                                                   : std::optional(sign * (60 * hours + minutes));
  }

  std::string_view rest_;

  int last_month_ = 0;
  int years_passed_ = 0;
};

}  // namespace tracefold::io::detail
