#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/times/time_parser.hpp>

namespace tracefold::io::detail {

/// One way to read all the times of a log.
struct time_reading {
  date_order order = date_order::unknown;  ///< `unknown` takes a number as a number, not as a date.
  bool counts_milliseconds = false;        ///< Whether 10:00:00.5 is 5 ms past, and not 500.
  char decimal_mark = '.';
  /// For dates without a year: whether a step back of over a month is New Year. Otherwise each
  /// date takes the year that puts it nearest to the row before.
  bool years_only_rise = false;
  int local_offset_hours = 0;  ///< Of times without an offset, where others have one.
  bool dates_end_day = false;  ///< Whether a date without a clock time comes last in its day.

  /// The time in this reading, in UTC or else as it stands, and not yet moved to its year.
  [[nodiscard]] timestamp value_of(const written_time& time, const time_form& form) const {
    timestamp value = time.value;
    if (form.kind == time_kind::number) {
      return number_value(value, form);
    }
    if (counts_milliseconds && time.short_fraction != 0) {
      const std::int64_t fraction =
          (value.coarse % microseconds_a_second + microseconds_a_second) % microseconds_a_second;
      value.coarse += fraction / (time.short_fraction == 1 ? 100 : 10) - fraction;
    }
    value.coarse += form.days[place_of(order)] * microseconds_a_day -
                    form.offset.value_or(0) * (60 * microseconds_a_second);
    value.coarse += dates_end_day && !form.has_clock ? microseconds_a_day - 1 : 0;
    return value;
  }

 private:
  [[nodiscard]] timestamp number_value(timestamp value, const time_form& form) const {
    if (form.doubtful_mark != 0 && form.doubtful_mark != decimal_mark) {
      return {1000 * value.coarse + value.fine / 1'000'000};
    }
    if (order == date_order::unknown) {
      return value;
    }
    // Written as hhmmss, clock times sort as they should without being converted.
    const std::int64_t clock = form.clock_digits == 6   ? value.coarse % 1'000'000
                               : form.clock_digits == 4 ? value.coarse % 10'000 * 100
                                                        : 0;
    return {form.days[place_of(order)] * std::int64_t{1'000'000} + clock};
  }
};

/// The date orders that are plausible for the times of a log.
inline std::vector<date_order> plausible_orders(const time_evidence& seen, time_kind kind,
                                                date_order given) {
  if (given != date_order::unknown &&
      (kind != time_kind::number || (seen.orders & set_of(given)) != 0)) {
    return {given};
  }
  std::vector<date_order> orders(kind == time_kind::number ? 1 : 0, date_order::unknown);
  for (const date_order order : date_orders) {
    if ((seen.orders & set_of(order)) != 0 && (orders.empty() || seen.orders_differ)) {
      orders.push_back(order);
    }
  }
  return orders;
}

/// Every reading that neither the log nor the options rule out.
inline std::vector<time_reading> plausible_readings(const time_evidence& seen, time_kind kind,
                                                    const read_options& options) {
  std::vector<time_reading> readings;
  // The furthest offsets of any zone. An order that holds for both holds for all between them.
  constexpr int furthest_east = 14;
  constexpr int furthest_west = -12;
  const bool mixes_zones = seen.has_offset && seen.has_local_time &&
                           (options.time_zone.empty() || kind != time_kind::dated);
  for (const date_order order : plausible_orders(seen, kind, options.dates)) {
    readings.push_back({.order = order,
                        .decimal_mark = seen.has_decimal_comma ? ',' : '.',
                        .local_offset_hours = mixes_zones ? furthest_east : 0});
  }
  const auto also_try = [&readings](bool is_plausible, auto member, auto value) {
    for (std::size_t i = 0, count = is_plausible ? readings.size() : 0; i < count; ++i) {
      readings.push_back(readings[i]);
      readings.back().*member = value;
    }
  };
  also_try(seen.has_short_fraction && seen.may_be_unpadded, &time_reading::counts_milliseconds,
           true);
  also_try(seen.has_doubtful_mark && seen.has_decimal_point == seen.has_decimal_comma,
           &time_reading::decimal_mark, seen.has_decimal_comma ? '.' : ',');
  also_try(kind == time_kind::yearless, &time_reading::years_only_rise, true);
  also_try(mixes_zones, &time_reading::local_offset_hours, furthest_west);
  also_try(seen.has_clock && seen.has_bare_date, &time_reading::dates_end_day, true);
  return readings;
}

/// The error for a case that two readings put in different orders. Its cause goes on from "the
/// order of case X".
inline error disagreement_of(const time_reading& one, const time_reading& other) {
  const auto depends_on = [](const char* doubt, std::vector<std::string_view> options) {
    options.emplace_back("keep_order");
    return fault(errc::ambiguous_input, concat("depends on ", doubt), std::move(options));
  };
  if (one.dates_end_day != other.dates_end_day) {
    return depends_on("where in its day a date without a clock time belongs", {"time_format"});
  }
  if (one.local_offset_hours != other.local_offset_hours) {
    return depends_on("the zone of its times that have no offset, since others have one",
                      {"time_zone"});
  }
  if (one.years_only_rise != other.years_only_rise) {
    return depends_on("whether New Year has passed, since its dates have no year", {});
  }
  if (one.decimal_mark != other.decimal_mark) {
    return depends_on("whether a number such as 1,250 or 1.250 has a fraction or grouped digits",
                      {"time_format"});
  }
  if (one.counts_milliseconds != other.counts_milliseconds) {
    return depends_on("whether .5 after the seconds is half a second or 5 milliseconds",
                      {"time_format"});
  }
  return depends_on(one.order == date_order::unknown
                        ? "whether its times are plain numbers or dates without separators"
                        : "whether its dates give the day, the month or the year first",
                    {"dates", "time_format"});
}

}  // namespace tracefold::io::detail
