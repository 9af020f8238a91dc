#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/io/detail/times/given_format.hpp>
#include <tracefold/io/detail/times/iso_time.hpp>
#include <tracefold/io/detail/times/plain_number.hpp>

namespace tracefold::io::detail {

/// A time as the log has it, before its doubts are settled.
struct written_time {
  /// What is added to the form's day and offset. For a plain number, that number.
  timestamp value;
  std::uint32_t form = 0;  ///< For `time_parser::form`.
  /// 1 or 2 if the fraction has so few digits that it could be unpadded milliseconds. Otherwise 0.
  std::uint32_t short_fraction = 0;
};

/// What the times of a log, taken together, show about how they are written.
struct time_evidence {
  order_set orders = all_orders;  ///< The orders in which every date is valid.
  bool orders_differ = false;     ///< Whether some date is another day in another order.
  bool has_short_fraction = false;
  bool may_be_unpadded = true;  ///< Whether no fraction has a leading zero or over three digits.
  bool has_doubtful_mark = false;
  bool has_decimal_point = false;
  bool has_decimal_comma = false;
  bool has_offset = false;
  bool has_local_time = false;
  bool has_clock = false;
  bool has_bare_date = false;
  /// The number of digits, if every time is a number that could be a clock time such as 235959.
  std::optional<std::size_t> compact_clock_digits;
};

/// Reads the spellings that docs/formats.md lists. It cuts the clock time out by hand and leaves
/// the rest, which repeats from row to row, to the date library.
class time_parser {
 public:
  explicit time_parser(const std::string& format = {}) {
    if (!format.empty()) {
      given_.emplace(format);
    }
  }

  std::optional<written_time> parse(std::string_view text) {
    if (iso_time iso; !given_ && read_iso_time(text, iso)) [[likely]] {
      evidence_.has_clock = true;
      (iso.has_offset ? evidence_.has_offset : evidence_.has_local_time) = true;
      // ISO 8601 defines the fraction as decimal. With a space and no offset, this may not be ISO.
      return written_time{iso.value, iso.has_offset ? iso_with_offset : iso_local,
                          note_fraction(iso.fraction, iso.has_offset || text[10] == 'T')};
    }
    return parse_slowly(text);
  }

  /// `parse` without its fast path for ISO 8601.
  std::optional<written_time> parse_slowly(std::string_view text) {
    constexpr std::size_t longest = 200;
    if (text.size() > longest) {
      return std::nullopt;
    }
    if (given_) {
      return parse_given(text);
    }
    if (const auto number = read_plain_number(text)) {
      return take_number(*number, text);
    }
    text = text.substr(0, text.find(" m="));  // Go ends with a reading of its monotonic clock.
    const auto clock = find_clock(text);
    if (!clock) {
      const auto form = find_form(text, "date", [&] {
        auto found = table_.read(text, "");
        if (found) {
          found->has_clock = false;
        }
        return found && found->kind != time_kind::clock_only ? found : std::nullopt;
      });
      return form ? std::optional(written_time{{}, *form}) : std::nullopt;
    }
    const auto form = find_form(clock->before, clock->after,
                                [&] { return table_.read(clock->before, clock->after); });
    if (!form) {
      return std::nullopt;
    }
    // After a colon, as in 22:15:29:60, the digits are a field of their own.
    const bool counts_milliseconds = clock->fraction_mark == ':' && clock->fraction.size() <= 3;
    const bool is_iso =
        forms_[*form].offset || clock->before.ends_with('T') || clock->before.ends_with('t');
    return with_clock(*form, *clock, counts_milliseconds,
                      counts_milliseconds ? 0 : note_fraction(clock->fraction, is_iso));
  }

  [[nodiscard]] const time_form& form(std::uint32_t number) const { return forms_[number]; }
  [[nodiscard]] const time_evidence& evidence() const { return evidence_; }

 private:
  // The forms that `forms_` starts with. ISO times hold their day and offset in their value.
  enum : std::uint8_t { iso_local, iso_with_offset, bare_number, doubtful_point, doubtful_comma };

  std::optional<written_time> parse_given(std::string_view text) {
    if (given_->is_plain_number()) {
      evidence_.orders = 0;
      evidence_.has_decimal_point = true;
      const auto number = read_plain_number(text);
      return number && number->decimal_mark != ',' ? std::optional(take_number(*number, ""))
                                                   : std::nullopt;
    }
    const bool counts_milliseconds =
        given_->fraction() == given_format::fraction_kind::milliseconds;
    if (const auto clock = given_->has_colon_clock() ? find_colon_clock(text) : std::nullopt) {
      if (const auto form = find_form(clock->before, clock->after, [&] {
            return given_->read_around(clock->before, clock->after);
          })) {
        return with_clock(*form, *clock, counts_milliseconds, 0);
      }
    }
    const auto found = given_->read_whole(text);
    if (!found) {
      return std::nullopt;
    }
    const time_form& made = found->first;
    const auto form = find_form(std::to_string(made.days[0]),
                                made.offset ? std::to_string(*made.offset) : "local",
                                [&] { return std::optional(made); });
    return with_clock(*form, found->second, counts_milliseconds, 0);
  }

  /// The number of the form that is known by these two texts. `make()` gives it the first time.
  template <class Make>
  std::optional<std::uint32_t> find_form(std::string_view first, std::string_view second,
                                         Make make) {
    key_.assign(first).append(1, '\0').append(second);
    if (const auto known = form_numbers_.find(key_); known != form_numbers_.end()) {
      return known->second;
    }
    const std::optional<time_form> made = make();
    if (!made) {
      return std::nullopt;
    }
    evidence_.orders &= made->orders;
    evidence_.orders_differ |= made->days[0] != made->days[1] || made->days[1] != made->days[2];
    (made->offset ? evidence_.has_offset : evidence_.has_local_time) = true;
    (made->has_clock ? evidence_.has_clock : evidence_.has_bare_date) = true;
    forms_.push_back(*made);
    return form_numbers_[key_] = static_cast<std::uint32_t>(forms_.size() - 1);
  }

  [[nodiscard]] std::optional<written_time> with_clock(std::uint32_t form, const clock_text& clock,
                                                       bool counts_milliseconds,
                                                       std::uint32_t short_fraction) const {
    int hour = clock.hour;
    if (const auto half = forms_[form].half; half != time_form::half_day::none) {
      if (hour < 1 || hour > 12) {
        return std::nullopt;
      }
      hour = hour % 12 + (half == time_form::half_day::pm ? 12 : 0);
    }
    const std::int64_t nanos =
        clock.nanos +
        (counts_milliseconds
             ? 1'000'000 * std::int64_t{parse_number<std::int32_t>(clock.fraction).value_or(0)}
             : billionths(clock.fraction));
    return written_time{
        {hour * microseconds_an_hour + nanos / 1000, static_cast<std::uint32_t>(nanos % 1000)},
        form,
        short_fraction};
  }

  /// Returns the time's `short_fraction`.
  std::uint32_t note_fraction(std::string_view digits, bool is_decimal) {
    if (digits.empty() || !evidence_.may_be_unpadded) {
      return 0;
    }
    evidence_.may_be_unpadded =
        !is_decimal && digits.size() <= 3 && (digits.size() == 1 || digits[0] != '0');
    const bool is_short = evidence_.may_be_unpadded && digits.size() < 3;
    evidence_.has_short_fraction |= is_short;
    return is_short ? static_cast<std::uint32_t>(digits.size()) : 0;
  }

  written_time take_number(const plain_number& number, std::string_view text) {
    evidence_.has_decimal_point |= number.decimal_mark == '.';
    evidence_.has_decimal_comma |= number.decimal_mark == ',';
    evidence_.has_doubtful_mark |= number.doubtful_mark != 0;
    if (evidence_.orders != 0 || evidence_.compact_clock_digits != 0) {
      const std::string_view digits = leading_digits(text) == text ? text : "";
      note_compact_clock(digits);
      if (const auto form = evidence_.orders != 0 ? compact_date(digits) : std::nullopt) {
        return {number.value, *form};
      }
      evidence_.orders = 0;
    }
    return {number.value, number.doubtful_mark == 0     ? bare_number
                          : number.doubtful_mark == '.' ? doubtful_point
                                                        : doubtful_comma};
  }

  void note_compact_clock(std::string_view digits) {
    const bool fits = digits.size() >= 4 && read_clock(digits, 0, 0) &&
                      evidence_.compact_clock_digits.value_or(digits.size()) == digits.size();
    evidence_.compact_clock_digits = fits ? digits.size() : 0;
  }

  /// The form of a number that could be a date without separators, with or without a clock time.
  std::optional<std::uint32_t> compact_date(std::string_view digits) {
    // A spreadsheet drops the leading zero of 01032024.
    const std::string padded = concat(digits.size() == 7 ? "0" : "", digits);
    for (const std::size_t date_digits : {8U, 6U}) {
      const std::string_view clock =
          std::string_view(padded).substr(std::min(date_digits, padded.size()));
      // Ten digits are far more often the seconds since 1970.
      if (padded.size() < date_digits || padded.size() == 10 ||
          (!clock.empty() && (clock.size() < 4 || !read_clock(clock, 0, 0)))) {
        continue;
      }
      const std::string day = padded.substr(0, date_digits);
      const auto form = find_form(day, concat("digits ", clock.size()), [&] {
        auto found = table_.read(day, "");
        if (found) {
          found->kind = time_kind::number;
          found->clock_digits = static_cast<int>(clock.size());
        }
        return found;
      });
      if (form) {
        return form;
      }
    }
    return std::nullopt;
  }

  std::optional<given_format> given_;
  form_reader table_;
  std::vector<time_form> forms_ = {{},
                                   {.offset = 0},
                                   {.kind = time_kind::number},
                                   {.kind = time_kind::number, .doubtful_mark = '.'},
                                   {.kind = time_kind::number, .doubtful_mark = ','}};
  boost::unordered_flat_map<std::string, std::uint32_t> form_numbers_;
  std::string key_;
  time_evidence evidence_;
};

}  // namespace tracefold::io::detail
