#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

namespace detail {

/// Reads the spellings that docs/formats.md lists. The calendar is the standard library's; its
/// stream-based parsing would take longer than all the rest of reading a CSV file.
class time_parser {
 public:
  std::optional<timestamp> parse(std::string_view text) {
    if (const auto near = like_the_last(text)) {
      return near;
    }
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
    time.coarse = *days * 86'400'000'000 + *micros;
    remember(text, time);
    return time;
  }

 private:
  /// Most times are ISO 8601 and differ from the last one only in the digits of the clock.
  /// Each such digit is worth a fixed number of microseconds, and is at most `top`.
  struct clock_digit {
    std::size_t at;
    std::int64_t worth;
    char top;
  };

  void remember(std::string_view text, const timestamp& time) {
    digits_.clear();
    if (text.size() < 19 || text.size() > 40 || text[4] != '-' || text[13] != ':' ||
        text[16] != ':' || (text.back() | 0x20) == 'm') {
      return;
    }
    constexpr std::int64_t second = 1'000'000;
    digits_ = {
        {14, 600 * second, '5'}, {15, 60 * second, '9'}, {17, 10 * second, '5'}, {18, second, '9'}};
    std::int64_t worth = second / 10;
    for (std::size_t at = 20;
         at < text.size() && text[19] == '.' && worth != 0 && text[at] >= '0' && text[at] <= '9';
         ++at, worth /= 10) {
      digits_.push_back({at, worth, '9'});
    }
    last_text_ = text;
    last_ = time;
    for (const auto [at, own_worth, top] : digits_) {
      last_.coarse -= (text[at] - '0') * own_worth;
    }
    digits_.resize(std::ranges::all_of(digits_,
                                       [&](const clock_digit& one) {
                                         return text[one.at] >= '0' && text[one.at] <= '9';
                                       })
                       ? digits_.size()
                       : 0);
  }

  [[nodiscard]] std::optional<timestamp> like_the_last(std::string_view text) const {
    if (digits_.empty() || text.size() != last_text_.size()) {
      return std::nullopt;
    }
    const std::string_view last = last_text_;
    const std::size_t tail = digits_.back().at + 1;
    timestamp time = last_;
    bool fits = text.substr(0, 14) == last.substr(0, 14) && text[16] == ':' &&
                (tail == 19 || text[19] == '.') && text.substr(tail) == last.substr(tail);
    for (const auto [at, worth, top] : digits_) {
      fits &= static_cast<unsigned>(text[at] - '0') <= static_cast<unsigned>(top - '0');
      time.coarse += (text[at] - '0') * worth;
    }
    return fits ? std::optional(time) : std::nullopt;
  }
  [[nodiscard]] std::size_t digits_ahead() const {
    std::size_t count = 0;
    while (count < rest_.size() && rest_[count] >= '0' && rest_[count] <= '9') {
      ++count;
    }
    return count;
  }

  /// -1 where there is no digit.
  int number(std::size_t most_digits) {
    int value = -1;
    for (; most_digits != 0 && !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9';
         --most_digits) {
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
    const auto is_letter = [](char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; };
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

  static std::optional<std::int64_t> day_number(int year, int month, int day) {
    const std::chrono::year_month_day date{std::chrono::year(year),
                                           std::chrono::month(static_cast<unsigned>(month)),
                                           std::chrono::day(static_cast<unsigned>(day))};
    return year >= 0 && date.ok()
               ? std::optional<std::int64_t>(std::chrono::sys_days(date).time_since_epoch().count())
               : std::nullopt;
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
  std::string last_text_;
  timestamp last_;  // With the digits of the clock taken out.
  std::vector<clock_digit> digits_;
  int last_month_ = 0;
  int years_passed_ = 0;
};

}  // namespace detail
}  // namespace tracefold::io
