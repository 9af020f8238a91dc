#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include <date/tz.h>

#include <tracefold/io/detail/times/clock_text.hpp>
#include <tracefold/io/detail/times/format_reader.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io::detail {

/// The zone of a log's local times: a named zone, a fixed offset, or any zone if it is not known.
/// All times are microseconds since 1970.
class local_zone {
 public:
  /// `name` is `read_options::time_zone`, which may be empty.
  static result<local_zone> named(const std::string& name) {
    local_zone made;
    made.is_known_ = !name.empty();
    const auto minutes = name.starts_with('+') || name.starts_with('-')
                             ? format_reader().read_offset(name)
                         : lower_case(name) == "utc" || lower_case(name) == "z" ? std::optional(0)
                                                                                : std::nullopt;
    if (minutes || name.empty()) {
      made.offset_ = minutes.value_or(0) * (60 * microseconds_a_second);
      return made;
    }
    try {
      made.zone_ = date::locate_zone(name);
    } catch (const std::runtime_error&) {
      return fault(errc::invalid_option,
                   "the zone " + quote(name) +
                       " is not known; give a name such as Europe/Berlin or UTC, or an offset such "
                       "as +01:00",
                   {"time_zone"});
    }
    return made;
  }

  [[nodiscard]] bool is_known() const { return is_known_; }

  /// `local` in UTC. Where the clock shows it twice, this is the first time that is not before
  /// `previous`.
  std::int64_t to_utc(std::int64_t local, std::int64_t previous) {
    if (zone_ == nullptr || (local >= offset_from_ && local < offset_until_)) {
      return local - offset_;
    }
    const date::local_info found = zone_->get_info(
        date::local_time<std::chrono::microseconds>(std::chrono::microseconds(local)));
    const std::int64_t first = local - microseconds(found.first.offset);
    if (found.result == date::local_info::unique) {
      // A day's margin keeps clear of the hours that are skipped or repeated.
      offset_ = microseconds(found.first.offset);
      offset_from_ = microseconds(found.first.begin.time_since_epoch()) + microseconds_a_day;
      offset_until_ = microseconds(found.first.end.time_since_epoch()) - microseconds_a_day;
    }
    return found.result == date::local_info::ambiguous && first < previous
               ? local - microseconds(found.second.offset)
               : first;
  }

  /// Whether the zone's clock, or any zone's, goes back over both local times.
  bool repeats(std::int64_t earlier, std::int64_t later) {
    constexpr std::int64_t longest_repeat = 3 * microseconds_an_hour;
    if (later - earlier >= longest_repeat || (is_known_ && zone_ == nullptr)) {
      return false;
    }
    if (!repeated_) {
      list_repeated_hours();
    }
    for (auto hour = repeated_->lower_bound({earlier - longest_repeat, 0});
         hour != repeated_->end() && hour->first <= earlier; ++hour) {
      if (later < hour->second) {
        return true;
      }
    }
    return false;
  }

  /// The same for times in `stand_in_year` whose real year is not known, but is a recent one.
  bool repeats_in_some_year(std::int64_t earlier, std::int64_t later) {
    constexpr int first_year = 2010;
    constexpr int last_year = 2035;
    // Counted from 1 March, a date has the same place in every year.
    const auto march = [](int year) {
      return microseconds(date::sys_days(date::year(year) / 3 / 1).time_since_epoch());
    };
    for (int year = first_year; year <= last_year; ++year) {
      if (const std::int64_t shift = march(year) - march(stand_in_year);
          repeats(earlier + shift, later + shift)) {
        return true;
      }
    }
    return false;
  }

 private:
  static std::int64_t microseconds(std::chrono::seconds span) {
    return span.count() * microseconds_a_second;
  }

  /// This loads every zone, so it waits until some time steps back.
  void list_repeated_hours() {
    repeated_.emplace();
    if (zone_ != nullptr) {
      add_repeated_hours(*zone_);
      return;
    }
    for (const date::time_zone& zone : date::get_tzdb().zones) {
      add_repeated_hours(zone);
    }
  }

  void add_repeated_hours(const date::time_zone& zone) {
    const date::sys_days horizon(date::year(2100) / 1 / 1);
    for (date::sys_info before = zone.get_info(date::sys_seconds()); before.end < horizon;) {
      date::sys_info after = zone.get_info(before.end);
      if (const auto change = before.end.time_since_epoch(); after.offset < before.offset) {
        repeated_->emplace(microseconds(change + after.offset),
                           microseconds(change + before.offset));
      }
      before = std::move(after);
    }
  }

  bool is_known_ = false;
  const date::time_zone* zone_ = nullptr;
  std::int64_t offset_ = 0;  // For a named zone, it holds for the local times between the next two.
  std::int64_t offset_from_ = 0;
  std::int64_t offset_until_ = 0;
  std::optional<std::set<std::pair<std::int64_t, std::int64_t>>> repeated_;  // From and until.
};

}  // namespace tracefold::io::detail
