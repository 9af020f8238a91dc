#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <tracefold/stats/rule.hpp>
#include <tracefold/stats/steps.hpp>

namespace tracefold {

/// Where the scores of normal traces lie that a model has not seen.
struct held_out_scores {
  /// The scores that 1%, 2% and so on up to 100% of them reach. It is empty if they are not known.
  std::vector<double> percentiles{};
  count_type traces = 0;  ///< The size of the log that the model was learnt from.

  /// A score a little above all held-out traces that break no rule and have no rare event.
  double usual_limit = 0;
  /// Minus the logarithm of the share of held-out traces that do.
  double rule_surprise = 0;

  /// The default threshold: `usual_limit`, unless a far tail of the scores lies higher.
  [[nodiscard]] double threshold() const {
    return std::max(usual_limit, threshold(default_false_alarms()));
  }

  /// The share of normal traces that is aimed at by default: one in 5,000, or more for a log that
  /// is too small to tell that.
  [[nodiscard]] double default_false_alarms() const {
    return std::clamp(0.5 / (static_cast<double>(traces) + 1), 2e-4, 0.05);
  }

  /// The score that this share of normal traces exceed. Past the top 2%, which may hold faults, it
  /// takes the share to fall by a factor of e for each point, as it does for a surprise.
  [[nodiscard]] double threshold(double false_alarms) const {
    constexpr double trusted_share = 0.02;
    if (percentiles.empty()) {
      return -std::log(false_alarms);
    }
    const double share =
        std::max({false_alarms, trusted_share, std::min(0.5, 5 / static_cast<double>(traces))});
    const auto place = static_cast<std::size_t>(std::lround(share * 100)) - 1;
    return percentiles[std::min(place, percentiles.size() - 1)] + std::log(share / false_alarms);
  }

  friend bool operator==(const held_out_scores&, const held_out_scores&) = default;
};

/// What is known of a log beside its model, for scoring new traces and for pictures.
template <class Event>
struct log_profile {
  std::vector<rule<Event>> rules{};
  std::vector<log_step<Event>> steps{};
  held_out_scores normal{};

  friend bool operator==(const log_profile&, const log_profile&) = default;
};

}  // namespace tracefold
