#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

/// Rounds to a multiple of 2^-20. Sums of such numbers are exact, so a score does not depend on
/// the order of a fold.
inline double on_grid(double value) { return std::round(value * 0x1p20) * 0x1p-20; }

/// Entry n is log(base (base + 1) ... (base + n - 1)), for n up to `most`.
inline std::vector<double> log_rising_factorials(double base, std::size_t most) {
  std::vector<double> table(most + 1);
  double sum = 0;
  for (std::size_t n = 0; n < most; ++n) {
    sum += std::log(base + static_cast<double>(n));
    table[n + 1] = on_grid(sum);
  }
  return table;
}

/// The most visits that merging can give one state.
inline std::size_t distinct_positive_steps(const prefix_tree& tree) {
  std::size_t steps = 0;
  for (state_id node = 0; node < tree.size(); ++node) {
    steps += tree[node].distinct_positives;
  }
  return steps;
}

}  // namespace tracefold::detail
