#pragma once

#include <cmath>
#include <cstdint>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/ensemble/detail/mealy_table.hpp>

namespace tracefold::detail {

/// Predicts each value from those that came before it in its context (a Chinese restaurant
/// process).
class urns {
 public:
  /// `novelty` is how many earlier values a fresh draw weighs.
  explicit urns(double novelty) : novelty_(novelty) {}

  /// The chance of `value`, which is `fresh_chance` in a fresh draw. The value is then counted.
  double draw(std::uint32_t context, std::uint32_t value, double fresh_chance) {
    return (counts_[join_ids(context, value)]++ + novelty_ * fresh_chance) /
           (totals_[context]++ + novelty_);
  }

 private:
  double novelty_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> counts_;
  boost::unordered_flat_map<std::uint32_t, std::uint32_t> totals_;
};

/// How likely a machine is before any trace is seen. An input tends to have the output that it has
/// in other states, and that tends to lead to the same state, or to stay. The states must be
/// numbered breadth first.
inline double log_prior(const mealy_table& machine) {
  constexpr state_id staying = no_id;
  constexpr state_id unvisited = no_id - 1;
  constexpr double of_new_output = 0.1;
  urns outputs(2);      // By input.
  urns targets(1);      // By reaction.
  urns any_targets(5);  // For a reaction that does something new.
  double sum = 0;
  state_id reached = 1;
  for (state_id state = 0; state < machine.state_count(); ++state) {
    for (event_id input = 0; input < machine.input_count(); ++input) {
      if (const auto& step = machine.at(state, input); step.count != 0) {
        const state_id target = step.target == state     ? staying
                                : step.target == reached ? unvisited
                                                         : step.target;
        reached += target == unvisited ? 1 : 0;
        const double chance = any_targets.draw(0, target, 1.0 / (machine.state_count() + 2));
        sum += std::log(outputs.draw(input, step.reaction, of_new_output) *
                        targets.draw(step.reaction, target, chance));
      }
    }
  }
  return sum;
}

}  // namespace tracefold::detail
