#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

// g++ 12 wrongly finds an unset variable in the library's parser, once that is inlined.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <date/date.h>
#pragma GCC diagnostic pop
#else
#include <date/date.h>
#endif

#include <tracefold/io/detail/times/time_form.hpp>

namespace tracefold::io::detail {

/// Reads text by a `strptime` format, with Howard Hinnant's date library.
class format_reader {
 public:
  struct fields {
    time_kind kind;
    std::int32_t day;  ///< Since 1970.
    int year;
    std::optional<std::int32_t> offset;  ///< In minutes.
    std::string zone_name;
    std::chrono::nanoseconds clock;
    std::string_view rest;  ///< What the format has left of the text.
  };

  format_reader() { stream_.imbue(std::locale::classic()); }

  /// The fields at the start of `text`, unless they do not fit `format` or are not a date.
  std::optional<fields> read(std::string_view text, const char* format) {
    constexpr auto no_offset = std::chrono::minutes::min();
    stream_.clear();
    stream_.str(std::string(text));
    date::fields<std::chrono::nanoseconds> found;
    found.has_tod = true;
    std::string zone_name;
    std::chrono::minutes offset = no_offset;
    if (date::from_stream(stream_, format, found, &zone_name, &offset).fail()) {
      return std::nullopt;
    }
    const bool has_date = found.ymd.month() != date::month(0) || found.ymd.day() != date::day(0);
    const bool has_year = found.ymd.year().ok();
    const date::year_month_day day{has_year ? found.ymd.year() : date::year(stand_in_year),
                                   found.ymd.month(), found.ymd.day()};
    if (((has_date || has_year) && !day.ok()) || found.tod.to_duration() > std::chrono::hours(24)) {
      return std::nullopt;
    }
    const auto left =
        static_cast<std::size_t>(std::max<std::streamsize>(stream_.rdbuf()->in_avail(), 0));
    return fields{
        has_year   ? time_kind::dated
        : has_date ? time_kind::yearless
                   : time_kind::clock_only,
        has_date ? static_cast<std::int32_t>(date::sys_days(day).time_since_epoch().count()) : 0,
        static_cast<int>(day.year()),
        offset == no_offset ? std::nullopt
                            : std::optional(static_cast<std::int32_t>(offset.count())),
        std::move(zone_name),
        found.tod.to_duration(),
        text.substr(text.size() - left)};
  }

  /// The same, if `format` takes all of `text`.
  std::optional<fields> read_whole(std::string_view text, const char* format) {
    auto found = read(text, format);
    return found && found->rest.empty() ? found : std::nullopt;
  }

  /// The minutes of an offset such as +01:00, -0700 or +03.
  std::optional<std::int32_t> read_offset(std::string_view text) {
    // The date library overflows on a minus sign that no hours follow.
    const bool has_colon = text.find(':') != std::string_view::npos;
    const std::size_t hours_end = std::min(text.find_first_not_of("0123456789", 1), text.size());
    if (hours_end < (has_colon ? 2U : 3U)) {
      return std::nullopt;
    }
    const auto found = read_whole(text, has_colon ? "%Ez" : "%z");
    return found && std::abs(found->offset.value_or(0)) < 24 * 60 ? found->offset : std::nullopt;
  }

 private:
  std::istringstream stream_;
};

}  // namespace tracefold::io::detail
