#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>

#include <tracefold/io/detail/times/clock_text.hpp>
#include <tracefold/io/timestamp.hpp>

namespace tracefold::io::detail {

/// A number that stands for a time, such as 1700000000.5, -3 or 1,250,000.
struct plain_number {
  timestamp value;
  /// The point or comma that this number proves to be the log's decimal mark, or 0.
  char decimal_mark = 0;
  /// A mark that could as well group digits, as in 1,250. `value` takes it as the decimal mark.
  char doubtful_mark = 0;
};

/// Whether `text` is up to three digits, followed by groups of `mark` and three digits.
inline bool is_grouped(std::string_view text, char mark) {
  const std::size_t first = leading_digits(text).size();
  bool fits = first >= 1 && first <= 3 && text[0] != '0' && text.size() % 4 == first;
  for (std::size_t at = first; fits && at < text.size(); at += 4) {
    fits = text[at] == mark && leading_digits(text.substr(at + 1)).size() == 3;
  }
  return fits;
}

inline std::optional<plain_number> read_plain_number(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  plain_number number;
  std::string_view whole = text;
  std::string ungrouped;
  if (const std::size_t digits = leading_digits(text).size(); digits != text.size()) {
    const std::size_t last = text.find_last_not_of("0123456789");
    const char mark = text[last];
    if ((mark != '.' && mark != ',') || digits == 0) {
      return std::nullopt;
    }
    const char other_mark = mark == '.' ? ',' : '.';
    if (last != digits && is_grouped(text, mark)) {
      number.decimal_mark = other_mark;
    } else if (last == digits || is_grouped(text.substr(0, last), other_mark)) {
      (is_grouped(text, mark) ? number.doubtful_mark : number.decimal_mark) = mark;
      number.value.fine = billionths(text.substr(last + 1));
      whole = text.substr(0, last);
    } else {
      return std::nullopt;
    }
    if (whole.size() != digits) {
      std::ranges::copy_if(whole, std::back_inserter(ungrouped), is_digit);
      whole = ungrouped;
    }
  }
  const auto value = parse_number<std::int64_t>(whole);
  if (!value) {
    return std::nullopt;
  }
  number.value.coarse = is_negative ? -*value : *value;
  if (is_negative && number.value.fine != 0) {
    number.value = {number.value.coarse - 1, 1'000'000'000 - number.value.fine};
  }
  return number;
}

}  // namespace tracefold::io::detail
