#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/io/detail/times/clock_text.hpp>

namespace tracefold::io::detail {

/// The years that pass in a log whose dates have none, as in syslog.
class implied_years {
 public:
  /// Takes the time of the next row, in `stand_in_year`. For `only_rise`, see `time_reading`.
  void add(std::uint32_t row, std::int64_t time, bool only_rise) {
    const std::int64_t step = time - std::exchange(last_, time).value_or(time);
    // The stream of a single machine can run a little out of order around New Year too.
    const std::int64_t least_step = only_rise ? -31 * microseconds_a_day : -year / 2;
    const std::int64_t most_step = only_rise ? year - microseconds_a_day : year / 2;
    if (step < least_step || step > most_step) {
      constexpr std::int64_t most_years = 100'000;  // More would overflow a time.
      const std::int64_t shift = shift_of(row) + (step < 0 ? year : -year);
      changes_.emplace_back(row, std::clamp(shift, -most_years * year, most_years * year));
    }
  }

  /// What to add to the time of `row`.
  [[nodiscard]] std::int64_t shift_of(std::uint32_t row) const {
    const auto after = std::ranges::upper_bound(changes_, row, {}, &change::first);
    return after == changes_.begin() ? 0 : std::prev(after)->second;
  }

 private:
  using change = std::pair<std::uint32_t, std::int64_t>;  // A row, and the shift from there on.
  static constexpr std::int64_t year = 366 * microseconds_a_day;

  std::optional<std::int64_t> last_;
  std::vector<change> changes_;
};

}  // namespace tracefold::io::detail
