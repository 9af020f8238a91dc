#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/analysis/estimate.hpp>
#include <tracefold/automata/detail/subsets.hpp>
#include <tracefold/automata/graph.hpp>
#include <tracefold/core/control.hpp>

namespace tracefold::detail {

/// Wilson's interval for a share.
inline estimate sampled_share(std::uint64_t hits, std::uint64_t draws) {
  constexpr double z = 1.959964;
  const auto n = static_cast<double>(draws);
  const double share = static_cast<double>(hits) / n;
  const double centre = share + z * z / (2 * n);
  const double spread = z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n));
  return {share, std::max(0.0, (centre - spread) / (1 + z * z / n)),
          std::min(1.0, (centre + spread) / (1 + z * z / n)), false};
}

/// The chance that a uniform walk takes a `marked` event, to the precision of a double, unless
/// that takes more than `work_limit`. It pushes the walk's probability through the subsets until
/// what has neither met such an event nor stopped is too little to matter.
inline std::optional<double> chance_of_event(subsets<graph<>>& sets,
                                             const std::vector<bool>& marked,
                                             std::uint64_t work_limit, const run_control& control) {
  std::vector<double> mass(sets.start() + 1);
  std::vector<state_id> wave{sets.start()};
  std::vector<state_id> next_wave;
  mass[sets.start()] = 1;
  double hit = 0;
  std::uint64_t work = 0;

  for (double left = 1; left > 1e-13 * hit && left > 1e-300; wave.swap(next_wave)) {
    next_wave.clear();
    for (const state_id subset : wave) {
      const auto moves = sets.moves(subset);
      if ((work += 1 + moves.size()) + 10 * sets.work() > work_limit) {
        return std::nullopt;
      }
      const double each = std::exchange(mass[subset], 0) /
                          static_cast<double>(std::max<std::size_t>(
                              1, moves.size() + (sets.is_accepting(subset) ? 1 : 0)));
      mass.resize(sets.size());
      for (const auto& step : moves) {
        if (!marked[step.event] && mass[step.target] == 0 && each != 0) {
          next_wave.push_back(step.target);
        }
        (marked[step.event] ? hit : mass[step.target]) += each;
      }
    }
    left = 0;
    for (const state_id subset : next_wave) {
      left += mass[subset];
    }
    if (control.stop.stop_requested()) {
      return std::nullopt;
    }
  }
  return hit;
}

}  // namespace tracefold::detail
