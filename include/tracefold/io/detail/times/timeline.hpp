#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/io/detail/times/implied_years.hpp>
#include <tracefold/io/detail/times/seconds_between.hpp>
#include <tracefold/io/detail/times/time_reading.hpp>
#include <tracefold/io/detail/times/time_store.hpp>
#include <tracefold/io/detail/times/time_zones.hpp>

namespace tracefold::io::detail {

/// Whether `text` says that a row has no time.
inline bool is_missing_time(std::string_view text) {
  constexpr std::array<std::string_view, 9> spellings = {"",    "-",    "na",   "n/a", "nan",
                                                         "nat", "null", "none", "\\n"};
  return text.size() <= 4 && std::ranges::count(spellings, lower_case(text)) != 0;
}

/// Whether `text` has two runs of digits or more, as any date or clock time has, unlike "12 ms".
inline bool resembles_time(std::string_view text) {
  const auto ends_run = [](char byte, char next) { return is_digit(byte) && !is_digit(next); };
  const auto run_end = std::ranges::adjacent_find(text, ends_run);
  const auto rest =
      run_end == text.end() ? std::string_view() : std::string_view(run_end + 1, text.end());
  return std::ranges::any_of(rest, is_digit) &&
         (rest[0] != '.' || std::ranges::count(rest, '.') > 1);
}

/// The times in one column of a log. Add them all, call `settle`, and then `sort` each case.
/// A case is sorted only if every plausible reading of the times gives it the same order.
class timeline {
 public:
  /// `options` and `zone` must outlive this.
  timeline(const read_options& options, local_zone& zone)
      : options_(options), zone_(zone), parser_(options.time_format) {}

  /// Gives `row` the time `text`. If `is_guessed`, text that is nothing like a time is no error.
  result<> add(std::size_t row, std::string_view text, bool is_guessed) {
    const auto time = parser_.parse(text);
    if (!time) [[unlikely]] {
      return is_missing_time(text) || (is_guessed && !resembles_time(text)) ? result<>()
                                                                            : unreadable(text);
    }
    if (time->form != last_form_) [[unlikely]] {
      if (auto fits = check_form(parser_.form(time->form), text); !fits) {
        return fits;
      }
      last_form_ = time->form;
    }
    times_.set(row, *time);
    return {};
  }

  [[nodiscard]] bool empty() const { return times_.size() == 0; }
  [[nodiscard]] bool holds_numbers() const { return kind_ == time_kind::number; }

  /// Forgets the rows, but not what they showed about the format.
  void clear() { times_ = {}; }

  /// Works out the plausible readings, and which files run newest first. File f starts at row
  /// `file_starts[f]`, and `previous_of(row)` is the row before `row` in its case, or `no_id`.
  void settle(std::span<const std::uint32_t> file_starts,
              const std::function<std::uint32_t(std::uint32_t)>& previous_of) {
    file_starts_ = file_starts;
    views_.clear();
    if (empty() || (times_.is_plainly_sorted() && !options_.with_waits)) {
      return;
    }
    for (const time_reading& reading : plausible_readings(parser_.evidence(), *kind_, options_)) {
      view& one = views_.emplace_back(view{reading});
      for (std::uint32_t row = 0; kind_ == time_kind::yearless && row < times_.size(); ++row) {
        if (times_.has_time(row)) {
          one.years.add(row, written_value(row, reading).coarse, reading.years_only_rise);
        }
      }
      for (std::size_t file = 0; may_reorder() && file < file_starts.size(); ++file) {
        one.directions.push_back(direction_of(file, one, previous_of));
      }
    }
  }

  /// Whether `sort` could change any case.
  [[nodiscard]] bool may_reorder() const { return !views_.empty() && !times_.is_plainly_sorted(); }

  /// Sorts the `events` of a case, which stand in these rising `rows`, and tells whether that
  /// changed them. The cause of an error goes on from "the order of case X".
  result<bool> sort(std::span<const std::uint32_t> rows, std::vector<event_id>& events) {
    for (const view& one : views_) {
      const bool is_first = &one == views_.data();
      if (auto arranged = arrange(rows, events, one, is_first ? sorted_ : other_); !arranged) {
        return arranged.error();
      }
      if (!is_first && other_ != sorted_) {
        return disagreement_of(views_[0].reading, one.reading);
      }
    }
    if (views_.empty() || sorted_ == events) {
      return false;
    }
    for (const view& one : views_) {
      if (auto trusted = check_steps_back(rows, one); !trusted) {
        return trusted.error();
      }
    }
    events.swap(sorted_);
    return true;
  }

  /// Puts the `rows` of a case into the order that `sort` gives their events.
  void sort_rows(std::vector<std::uint32_t>& rows) {
    if (may_reorder() && arrange(rows, rows, views_[0], sorted_)) {
      rows.swap(sorted_);
    }
  }

  /// Gives `waits` the seconds before each of `rows`, and tells how many are left unknown because
  /// readings differ on them.
  std::size_t measure(std::span<const std::uint32_t> rows, std::vector<double>& waits) {
    constexpr double tolerance = 0.05;
    waits.assign(rows.size(), unknown_wait);
    std::size_t doubtful = 0;
    for (const view& one : views_) {
      // Reading a point as grouping digits would only change the unit.
      if (one.reading.decimal_mark != views_[0].reading.decimal_mark) {
        continue;
      }
      std::optional<timestamp> before;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto now =
            !times_.has_time(rows[i])
                ? std::nullopt
                : std::optional(before ? instant(rows[i], one, *before) : instant(rows[i], one));
        const double wait =
            before && now ? seconds_between(*before, *now, *kind_, one.reading) : unknown_wait;
        before = now;
        if (&one == views_.data()) {
          waits[i] = wait;
        } else if (waits[i] >= 0 && std::abs(wait - waits[i]) > tolerance * waits[i]) {
          waits[i] = unknown_wait;
          ++doubtful;
        }
      }
    }
    return doubtful;
  }

 private:
  enum class direction : std::uint8_t { oldest_first, newest_first, unclear };

  /// The log under one reading.
  struct view {
    time_reading reading;
    implied_years years{};
    std::vector<direction> directions{};  // By file.
  };

  /// An event, with what it is sorted by.
  struct sort_key {
    timestamp time;
    std::uint32_t place;  // Settles ties.
    event_id event;

    friend auto operator<=>(const sort_key&, const sort_key&) = default;
  };

  [[nodiscard]] error unreadable(std::string_view text) const {
    return fault(
        errc::invalid_input,
        quote(text) + (options_.time_format.empty()
                           ? " is not a date, time or plain number that can be read"
                           : " does not fit the time format " + quote(options_.time_format)),
        {"time_format", "keep_order"});
  }

  /// An error unless a time of this form can be compared with the earlier ones.
  result<> check_form(const time_form& form, std::string_view text) {
    constexpr std::array<const char*, 4> kinds = {"plain numbers", "clock times without a date",
                                                  "dates without a year", "full dates"};
    if (form.kind != kind_.value_or(form.kind)) {
      return fault(errc::ambiguous_input,
                   concat("the times mix ", kinds[static_cast<std::size_t>(*kind_)], " and ",
                          kinds[static_cast<std::size_t>(form.kind)], ", such as ", quote(text)),
                   {"keep_order"});
    }
    kind_ = form.kind;
    const bool is_given = options_.dates != date_order::unknown;
    if (!holds_numbers() &&
        (parser_.evidence().orders & (is_given ? set_of(options_.dates) : all_orders)) == 0) {
      return fault(errc::invalid_input,
                   concat(quote(text), " has its day, month and year in another order than ",
                          is_given ? "the one given" : "earlier dates"),
                   {is_given ? "dates" : "keep_order"});
    }
    return {};
  }

  [[nodiscard]] bool is_local(std::uint32_t row) const {
    return !parser_.form(times_[row].form).offset;
  }

  [[nodiscard]] timestamp written_value(std::uint32_t row, const time_reading& reading) const {
    const written_time time = times_[row];
    return reading.value_of(time, parser_.form(time.form));
  }

  /// The time by which `row` is sorted. `previous` is that of the event before it in its case.
  timestamp instant(std::uint32_t row, const view& one,
                    timestamp previous = {std::numeric_limits<std::int64_t>::min()}) {
    const written_time time = times_[row];
    const time_form& form = parser_.form(time.form);
    timestamp value = one.reading.value_of(time, form);
    if (!form.offset && form.kind != time_kind::number) {
      value.coarse = form.kind == time_kind::dated && zone_.is_known()
                         ? zone_.to_utc(value.coarse, previous.coarse)
                         : value.coarse - one.reading.local_offset_hours * microseconds_an_hour;
    }
    value.coarse += form.kind == time_kind::yearless ? one.years.shift_of(row) : 0;
    return value;
  }

  /// An error if row `later` shows an earlier time than row `earlier` but may still be later.
  result<> check_step(std::uint32_t earlier, std::uint32_t later, const view& one) {
    const std::int64_t from = written_value(earlier, one.reading).coarse;
    const std::int64_t to = written_value(later, one.reading).coarse;
    if (to >= from) {
      return {};
    }
    const std::size_t digits = parser_.evidence().compact_clock_digits.value_or(0);
    constexpr std::int64_t hours_of_a_night = 6;
    const std::int64_t hour = !holds_numbers() ? microseconds_an_hour : digits == 6 ? 10'000 : 100;
    if ((kind_ == time_kind::clock_only || (holds_numbers() && digits != 0)) &&
        from - to > hours_of_a_night * hour) {
      return fault(
          errc::ambiguous_input,
          "depends on whether its clock, which has no date, steps back or runs into the next day",
          {"keep_order"});
    }
    if (kind_ >= time_kind::yearless && is_local(earlier) && is_local(later) &&
        (kind_ == time_kind::dated ? zone_.repeats(to, from)
                                   : zone_.repeats_in_some_year(to, from))) {
      return fault(
          errc::ambiguous_input,
          concat("depends on an hour that comes twice ",
                 zone_.is_known() ? "in this zone" : "in some zones", ", when the clocks go back"),
          zone_.is_known() ? std::vector<std::string_view>{"keep_order"}
                           : std::vector<std::string_view>{"time_zone", "keep_order"});
    }
    return {};
  }

  /// An error unless the times of a case that is out of order can be trusted to reorder it.
  result<> check_steps_back(std::span<const std::uint32_t> rows, const view& one) {
    if (!std::ranges::all_of(rows, [this](std::uint32_t row) { return times_.has_time(row); })) {
      return fault(errc::ambiguous_input,
                   "is unknown: some of its events have no time, and the others are not in order",
                   {"keep_order"});
    }
    for (std::size_t i = 1; i < rows.size(); ++i) {
      const bool is_reversed = direction_at(rows[i], one) == direction::newest_first &&
                               file_of(rows[i - 1]) == file_of(rows[i]);
      if (auto trusted = is_reversed ? check_step(rows[i], rows[i - 1], one)
                                     : check_step(rows[i - 1], rows[i], one);
          !trusted) {
        return trusted;
      }
    }
    return {};
  }

  [[nodiscard]] std::size_t file_of(std::uint32_t row) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(file_starts_, row) -
                                    file_starts_.begin()) -
           1;
  }

  [[nodiscard]] direction direction_at(std::uint32_t row, const view& one) const {
    return one.directions.empty() ? direction::oldest_first : one.directions[file_of(row)];
  }

  /// How often the time rises and falls from row `before(row)` to each row of a file.
  std::pair<std::size_t, std::size_t> count_steps(
      std::size_t file, const view& one, const std::function<std::uint32_t(std::uint32_t)>& before,
      bool only_trusted) {
    const std::size_t end = std::min<std::size_t>(
        file + 1 < file_starts_.size() ? file_starts_[file + 1] : no_id, times_.size());
    std::pair<std::size_t, std::size_t> steps;
    for (std::uint32_t row = file_starts_[file]; row < end; ++row) {
      if (const std::uint32_t earlier = before(row);
          earlier >= file_starts_[file] && times_.has_time(earlier) && times_.has_time(row)) {
        const auto step = instant(row, one) <=> instant(earlier, one);
        steps.first += step > 0 ? 1U : 0U;
        steps.second += step < 0 && (!only_trusted || check_step(earlier, row, one)) ? 1U : 0U;
      }
    }
    return steps;
  }

  /// A file runs newest first if its rows never rise, or if the steps within its cases nearly all
  /// fall. Its ties then run backwards too.
  direction direction_of(std::size_t file, const view& one,
                         const std::function<std::uint32_t(std::uint32_t)>& previous_of) {
    const auto [row_rises, row_falls] =
        count_steps(file, one, [](std::uint32_t row) { return row - 1; }, false);
    if (row_falls == 0 || 4 * row_falls < row_rises) {
      return direction::oldest_first;
    }
    const auto [rises, falls] = count_steps(file, one, previous_of, true);
    if (falls > (row_rises == 0 ? 0 : 2 + 9 * rises)) {
      return direction::newest_first;
    }
    return row_rises == 0 ? direction::unclear : direction::oldest_first;
  }

  /// Writes `events` to `sorted` in the order of one reading. Those without a time keep their
  /// place.
  result<> arrange(std::span<const std::uint32_t> rows, std::span<const event_id> events,
                   const view& one, std::vector<event_id>& sorted) {
    keys_.clear();
    bool has_unclear_ties = false;
    for (std::size_t first = 0, last = 0; first < rows.size(); first = last) {
      const std::size_t next_file = file_of(rows[first]) + 1;
      last = next_file >= file_starts_.size()
                 ? rows.size()
                 : static_cast<std::size_t>(
                       std::ranges::lower_bound(rows, file_starts_[next_file]) - rows.begin());
      const direction way = direction_at(rows[first], one);
      for (std::size_t step = first; step < last; ++step) {
        const std::size_t i = way == direction::newest_first ? first + last - 1 - step : step;
        if (times_.has_time(rows[i])) {
          const timestamp time =
              keys_.empty() ? instant(rows[i], one) : instant(rows[i], one, keys_.back().time);
          has_unclear_ties |= way == direction::unclear && step != first && !keys_.empty() &&
                              keys_.back().time == time && keys_.back().event != events[i];
          keys_.push_back({time, static_cast<std::uint32_t>(step), events[i]});
        }
      }
    }
    if (has_unclear_ties) {
      return fault(errc::ambiguous_input,
                   "is unknown: the file runs newest first, and nothing shows whether its equal "
                   "times do too",
                   {"keep_order"});
    }
    if (!std::ranges::is_sorted(keys_)) {
      std::ranges::sort(keys_);
    }
    sorted.resize(rows.size());
    for (std::size_t i = 0, next = 0; i < rows.size(); ++i) {
      sorted[i] =
          keys_.size() == rows.size() || times_.has_time(rows[i]) ? keys_[next++].event : events[i];
    }
    return {};
  }

  const read_options& options_;
  local_zone& zone_;
  time_parser parser_;
  time_store times_;
  std::optional<time_kind> kind_;
  std::uint32_t last_form_ = no_id;
  std::span<const std::uint32_t> file_starts_;
  std::vector<view> views_;
  std::vector<sort_key> keys_;
  std::vector<event_id> sorted_;
  std::vector<event_id> other_;
};

}  // namespace tracefold::io::detail
