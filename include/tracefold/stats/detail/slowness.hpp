#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/stats/wait_summary.hpp>

namespace tracefold::detail {

/// How surprising a wait is for its step.
class slowness {
 public:
  /// Adds a step, unless it has too few waits to judge by.
  void add(event_id from, event_id to, const wait_summary& waits) {
    constexpr count_type least_waits = 10;
    if (waits.count() >= least_waits) {
      steps_[join_ids(from, to)] = {waits, waits.median(), waits.quantile(0.95), waits.quantile(1)};
    }
    if (waits.quantile(1) > 0) {
      const count_type zeros = waits.buckets()[0].number == 0 ? waits.buckets()[0].count : 0;
      tick_ = std::min(tick_, waits.quantile((static_cast<double>(zeros) + 0.5) /
                                             static_cast<double>(waits.count())));
    }
  }

  /// Minus the logarithm of the share of the step's waits that are as long. Past the longest, it
  /// grows by 3 each time that the wait grows by the ratio of the 95th percentile to the median.
  [[nodiscard]] double surprise(event_id from, event_id to, double wait) const {
    constexpr double least_spread = 0.2;
    const auto found = wait > 0 ? steps_.find(join_ids(from, to)) : steps_.end();
    if (found == steps_.end() || wait <= found->second.high) {
      return 0;
    }
    const auto& [waits, median, high, longest] = found->second;
    const double spread = std::max(least_spread, std::log((high + tick_) / (median + tick_)));
    const double beyond = std::max(0.0, std::log((wait + tick_) / (longest + 2 * tick_)));
    return std::log(static_cast<double>(waits.count() + 1) /
                    static_cast<double>(waits.count_from(wait) + 1)) +
           3 * beyond / spread;
  }

  [[nodiscard]] double median(event_id from, event_id to) const {
    return steps_.at(join_ids(from, to)).median;
  }

 private:
  struct usual_waits {
    wait_summary waits;
    double median;
    double high;
    double longest;
  };

  boost::unordered_flat_map<std::uint64_t, usual_waits> steps_;
  double tick_ =
      1;  // The shortest wait above 0, which stands for the resolution of the log's clock.
};

}  // namespace tracefold::detail
