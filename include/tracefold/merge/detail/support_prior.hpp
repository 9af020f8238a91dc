#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tracefold/merge/detail/likelihood_tables.hpp>

namespace tracefold::detail {

/// The part of a state's log marginal likelihood that depends on its totals. The state allows an
/// unknown set of D events, with P(D) proportional to (D + 1)^-2, and ends traces with chance 1/2.
class support_prior {
 public:
  /// The Dirichlet weight of an allowed event is `halves` / 2, and that of the end is 1.
  support_prior(std::size_t events, std::size_t halves, std::size_t most_visits)
      : halves_(halves),
        event_counts(log_rising_factorials(static_cast<double>(halves) / 2, most_visits)),
        end_counts(log_rising_factorials(1, most_visits + exact_visits + halves * events / 2 + 2)),
        half_gammas_(log_rising_factorials(0.5, end_counts.size())) {
    // The chance of one particular set of each size.
    std::vector<double> log_set(events + 1);
    double log_ways = 0;
    const auto odds = [](std::size_t size) {
      return size == 0 ? 0.02 : std::pow(static_cast<double>(size + 1), -2);
    };
    double all_odds = 0;
    for (std::size_t size = 0; size <= events; ++size) {
      all_odds += odds(size);
    }
    for (std::size_t size = 0; size <= events; ++size) {
      log_set[size] = std::log(odds(size) / all_odds) - log_ways;
      log_ways += size < events
                      ? std::log(static_cast<double>(events - size) / static_cast<double>(size + 1))
                      : 0;
    }
    for (std::size_t seen = 0; seen <= events; ++seen) {
      for (const bool ended : {false, true}) {
        complete_.push_back(on_grid(log_set[seen] - std::log(2) + log_gamma(mass(seen, ended))));
        if (seen < exact_visits) {
          tabulate(log_set, seen, ended);
        }
      }
    }
  }

  /// For a state that was visited `visits` times and left by `seen` distinct events.
  [[nodiscard]] double operator()(std::uint32_t visits, std::uint32_t seen, bool ended) const {
    const std::size_t kind = 2 * std::size_t{seen} + (ended ? 1 : 0);
    // After many visits, all that a state allows has been seen.
    return visits < exact_visits
               ? exact_[kind * exact_visits + visits]
               : complete_[kind] - log_gamma(mass(seen, ended) + 2 * std::size_t{visits});
  }

 private:
  static constexpr std::size_t exact_visits = 128;
  std::size_t halves_;

 public:
  std::vector<double> event_counts;  ///< What an event taken n times adds.
  std::vector<double> end_counts;

 private:
  /// In halves.
  [[nodiscard]] std::size_t mass(std::size_t events, bool ends) const {
    return events * halves_ + (ends ? 2 : 0);
  }

  /// log Gamma(`halves` / 2), less a constant for odd arguments that cancels in each use.
  [[nodiscard]] double log_gamma(std::size_t halves) const {
    return halves % 2 == 1 ? half_gammas_[halves / 2]
                           : end_counts[std::max<std::size_t>(halves / 2, 1) - 1];
  }

  /// Sums over the sets that hold the events seen, and up to a few dozen more.
  void tabulate(const std::vector<double>& log_set, std::size_t seen, bool ended) {
    const std::size_t events = log_set.size() - 1;
    std::vector<double> sums(exact_visits);
    double log_ways = 0;
    for (std::size_t size = seen; size <= std::min(events, seen + 32); ++size) {
      for (const bool ends : {false, true}) {
        double term = (ends || (!ended && size != 0))
                          ? std::exp(log_set[size] - log_set[seen] + log_ways)
                          : 0;
        for (std::size_t visits = 0; term != 0 && visits < exact_visits; ++visits) {
          sums[visits] += term;
          // Scaling by visits + 1 keeps the terms in range, and is taken out again below.
          term *= static_cast<double>(visits + 1) /
                  (static_cast<double>(mass(size, ends)) / 2 + static_cast<double>(visits));
        }
      }
      log_ways +=
          size < events
              ? std::log(static_cast<double>(events - size) / static_cast<double>(size - seen + 1))
              : 0;
    }
    exact_.push_back(0);
    for (std::size_t visits = 1; visits < exact_visits; ++visits) {
      exact_.push_back(on_grid(std::log(sums[visits] / 2) + log_set[seen]) - end_counts[visits]);
    }
  }

  std::vector<double> half_gammas_;
  std::vector<double> exact_;
  std::vector<double> complete_;
};

}  // namespace tracefold::detail
