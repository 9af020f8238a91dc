#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

namespace tracefold::detail {

/// The logarithm of the two-sided p of Fisher's exact test, for `hits` among `sizes` in two groups.
inline double fisher_log_p(std::array<double, 2> hits, std::array<double, 2> sizes) {
  const auto log_choose = [](double all, double some) {
    return std::lgamma(all + 1) - std::lgamma(some + 1) - std::lgamma(all - some + 1);
  };
  // The tail that is summed is the one in which group 0 has too many.
  if (hits[0] * sizes[1] < hits[1] * sizes[0]) {
    std::swap(hits[0], hits[1]);
    std::swap(sizes[0], sizes[1]);
  }
  const double seen = log_choose(sizes[0], hits[0]) + log_choose(sizes[1], hits[1]) -
                      log_choose(sizes[0] + sizes[1], hits[0] + hits[1]);
  double tail = 0;
  for (double term = 1; term > 1e-12; ++hits[0], --hits[1]) {
    tail += term;
    term *= (sizes[0] - hits[0]) * hits[1] / ((hits[0] + 1) * (sizes[1] - hits[1] + 1));
  }
  return std::min(0.0, seen + std::log(2 * tail));
}

/// The logarithm of the two-sided p of a standard normal value.
inline double normal_log_p(double z) {
  constexpr double underflows = 30;
  return z < underflows ? std::log(std::erfc(z / std::numbers::sqrt2)) : -z * z / 2 - std::log(z);
}

/// A value that some cases of each of two groups have.
struct tied_cases {
  double value;
  std::array<double, 2> cases;
};

/// The logarithm of the two-sided p for two groups having one distribution. `levels` is in rising
/// order of value. The test is Mann and Whitney's, or Fisher's where nearly all cases have one
/// value.
inline double two_sample_log_p(std::span<const tied_cases> levels) {
  constexpr double enough_for_ranks = 40;
  std::array<double, 2> sizes{};
  double wins = 0;
  double ties = 0;
  tied_cases usual{};
  for (const tied_cases& level : levels) {
    const double both = level.cases[0] + level.cases[1];
    wins += level.cases[0] * (sizes[1] + level.cases[1] / 2);
    ties += both * both * both - both;
    sizes = {sizes[0] + level.cases[0], sizes[1] + level.cases[1]};
    usual = both > usual.cases[0] + usual.cases[1] ? level : usual;
  }
  const double all = sizes[0] + sizes[1];
  const double unusual = all - usual.cases[0] - usual.cases[1];
  if (sizes[0] == 0 || sizes[1] == 0 || unusual == 0) {
    return 0;
  }
  if (levels.size() == 2 ||
      (2 * unusual < all && unusual * std::min(sizes[0], sizes[1]) / all < enough_for_ranks / 2)) {
    return fisher_log_p(usual.cases, sizes);
  }
  const double variance = sizes[0] * sizes[1] / 12 * (all + 1 - ties / (all * (all - 1)));
  return normal_log_p(std::max(0.0, std::abs(wins - sizes[0] * sizes[1] / 2) - 0.5) /
                      std::sqrt(variance));
}

}  // namespace tracefold::detail
