#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/detail/times/clock_text.hpp>
#include <tracefold/io/detail/times/format_reader.hpp>

namespace tracefold::io::detail {

/// One way to write a date. Its words are joined by "-", whatever stood between them in the log.
struct date_format {
  const char* format;
  order_set orders = all_orders;  ///< The date orders under which it applies.
  std::size_t length = 0;         ///< The length of a date without separators. Otherwise 0.
};

inline constexpr order_set day_first = set_of(date_order::day_first);
inline constexpr order_set month_first = set_of(date_order::month_first);
inline constexpr order_set year_first = set_of(date_order::year_first);

/// Every date that is read without `read_options::time_format`.
inline constexpr std::array<date_format, 24> date_formats = {{
    {"%Y-%m-%d"},
    {"%Y-%b-%d"},
    {"%d-%b-%Y"},
    {"%b-%d-%Y"},
    {"%d-%b-%y"},
    {"%b-%d-%y"},
    {"%d-%b"},
    {"%b-%d"},
    {"%Y-%j", all_orders, 8},
    {"%Y%j", all_orders, 7},
    {"%G-W-%V-%u"},
    {"%d-%m-%Y", day_first},
    {"%d-%m-%y", day_first},
    {"%d-%m", day_first},
    {"%d%m%Y", day_first, 8},
    {"%d%m%y", day_first, 6},
    {"%m-%d-%Y", month_first},
    {"%m-%d-%y", month_first},
    {"%m-%d", month_first | year_first},
    {"%m%d%Y", month_first, 8},
    {"%m%d%y", month_first, 6},
    {"%y-%m-%d", year_first},
    {"%Y%m%d", year_first, 8},
    {"%y%m%d", year_first, 6},
}};

/// The offset in minutes of a zone's abbreviation. Those with several meanings, such as IST and
/// CST, have none.
inline std::optional<std::int32_t> offset_of_zone(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::int32_t>, 26> hours = {
      {{"z", 0},     {"utc", 0},   {"gmt", 0},   {"wet", 0},   {"west", 1},  {"bst", 1},
       {"cet", 1},   {"cest", 2},  {"eet", 2},   {"eest", 3},  {"msk", 3},   {"jst", 9},
       {"kst", 9},   {"aest", 10}, {"aedt", 11}, {"nzst", 12}, {"nzdt", 13}, {"est", -5},
       {"edt", -4},  {"mst", -7},  {"mdt", -6},  {"pst", -8},  {"pdt", -7},  {"akst", -9},
       {"akdt", -8}, {"hst", -10}}};
  const std::string key = lower_case(name);
  const auto* found =
      std::ranges::find_if(hours, [&](const auto& zone) { return zone.first == key; });
  return found == hours.end() ? std::nullopt : std::optional(60 * found->second);
}

/// Reads the text around a clock time by `date_formats`.
class form_reader {
 public:
  /// The form of a time with the text `before` and `after` its clock time.
  std::optional<time_form> read(std::string_view before, std::string_view after) {
    time_form form;
    std::string date_text(before);
    // Java and JavaScript end with the zone's full name in brackets.
    for (const std::string_view word : split_words(after.substr(0, after.find_first_of("[(")))) {
      if (!take_zone_or_half(word, form)) {
        append(date_text, ' ', word);
      }
    }
    const auto words = date_words(date_text);
    if (words && words->empty()) {
      form.kind = time_kind::clock_only;
      return form;
    }
    form.orders = 0;
    for (const date_format& candidate : date_formats) {
      if (words && has_whole_fields(*words, candidate)) {
        try_format(*words, candidate, form);
      }
    }
    return form.orders != 0 ? std::optional(form) : std::nullopt;
  }

 private:
  /// Tells whether `word` is AM, PM, a zone or an offset, and notes it in `form`.
  bool take_zone_or_half(std::string_view word, time_form& form) {
    const std::string lower = lower_case(word);
    if (lower == "am" || lower == "a.m." || lower == "pm" || lower == "p.m.") {
      form.half = lower[0] == 'a' ? time_form::half_day::am : time_form::half_day::pm;
      return true;
    }
    const std::string_view name(word.begin(), std::ranges::find_if_not(word, is_letter));
    const std::string_view digits = word.substr(name.size());
    const auto offset =
        digits.empty() ? offset_of_zone(name)
        : (digits[0] == '+' || digits[0] == '-') && (name.empty() || offset_of_zone(name) == 0)
            ? formats_.read_offset(digits)
            : std::nullopt;
    form.offset = form.offset ? form.offset : offset;
    const bool is_abbreviation =
        digits.empty() && name.size() >= 3 && name.size() <= 5 && name.ends_with('T');
    return offset || is_abbreviation;
  }

  /// The runs of digits and of letters in `text`, joined by "-", without a weekday or filler words.
  std::optional<std::string> date_words(std::string_view text) {
    constexpr std::array<std::string_view, 7> fillers = {"t", "at", "of", "st", "nd", "rd", "th"};
    std::string joined;
    while (!text.empty()) {
      const std::string_view word =
          is_digit(text[0])
              ? leading_digits(text)
              : std::string_view(text.begin(), std::ranges::find_if_not(text, is_letter));
      if (word.empty()) {
        const char32_t point = take_character(text).value_or(0x80);
        if (point >= 0x80 && !is_space(point)) {
          return std::nullopt;
        }
        continue;
      }
      text.remove_prefix(word.size());
      const std::string lower = lower_case(word);
      if (std::ranges::count(fillers, lower) == 0 && !formats_.read_whole(word, "%a")) {
        append(joined, joined.empty() ? "" : "-", lower == "sept" ? "sep" : word);
      }
    }
    return joined;
  }

  /// The library would take one digit for a year, and any number of digits without separators.
  static bool has_whole_fields(std::string_view words, const date_format& candidate) {
    const std::string_view format = candidate.format;
    const std::size_t last_word = words.size() - (words.rfind('-') + 1);
    const auto fits = [&](std::string_view year, std::size_t digits) {
      return (!format.starts_with(year) || words.find('-') == digits) &&
             (!format.ends_with(year) || last_word == digits);
    };
    return candidate.length != 0 ? words.size() == candidate.length
                                 : fits("%y", 2) && fits("%Y", 4) && fits("%G", 4);
  }

  void try_format(std::string_view words, const date_format& candidate, time_form& form) {
    const auto found = formats_.read_whole(words, candidate.format);
    // Without separators, only a plausible year tells a date from any other number.
    const auto [least, most] = candidate.length != 0 ? std::pair(1900, 2099) : std::pair(0, 9999);
    if (!found || found->year < least || found->year > most) {
      return;
    }
    form.kind = found->kind;
    form.orders |= candidate.orders;
    for (const date_order order : date_orders) {
      if ((candidate.orders & set_of(order)) != 0) {
        form.days[place_of(order)] = found->day;
      }
    }
  }

  format_reader formats_;
};

}  // namespace tracefold::io::detail
