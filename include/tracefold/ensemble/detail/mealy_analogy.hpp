#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

#include <tracefold/ensemble/detail/mealy_table.hpp>
#include <tracefold/merge/merge_site.hpp>

namespace tracefold::detail {

/// Predicts a state's transition from those of the states that behave most like it. Protocols
/// repeat themselves: an input with a given output mostly leads to the same state, or stays where
/// it is.
class mealy_analogy {
 public:
  /// `machine` must outlive this.
  explicit mealy_analogy(const mealy_table& machine) : machine_(machine) {}

  /// How much each state resembles `state`, in its outputs and targets for all inputs but `input`.
  [[nodiscard]] std::vector<double> likeness(state_id state, event_id input) const {
    // In log odds.
    constexpr double same_output = 0.5;
    constexpr double other_output = -1;
    constexpr double same_target = 0.5;
    std::vector<double> weights(machine_.state_count());
    for (state_id other = 0; other < weights.size(); ++other) {
      for (event_id seen = 0; seen < machine_.input_count(); ++seen) {
        const auto& mine = machine_.at(state, seen);
        const auto& theirs = machine_.at(other, seen);
        if (seen != input && mine.count != 0 && theirs.count != 0) {
          weights[other] += mine.reaction == theirs.reaction ? same_output : other_output;
          weights[other] +=
              mine.target == theirs.target || (mine.target == state && theirs.target == other)
                  ? same_target
                  : 0;
        }
      }
      weights[other] =
          other == state || machine_.at(other, input).count == 0 ? veto : weights[other];
    }
    const double most =
        std::max(*std::ranges::max_element(weights), std::numeric_limits<double>::lowest());
    for (double& weight : weights) {
      weight = std::exp(weight - most);
    }
    return weights;
  }

  /// The likeliest reaction of `state` to `input`.
  [[nodiscard]] event_id reaction(state_id state, event_id input) const {
    const std::vector<double> weights = likeness(state, input);
    std::map<event_id, double> votes;
    for (state_id other = 0; other < weights.size(); ++other) {
      if (machine_.at(other, input).count != 0) {
        votes[machine_.at(other, input).reaction] += weights[other];
      }
    }
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
  }

  /// The odds of each state as the target, if `state` has this `reaction` to `input`.
  [[nodiscard]] std::vector<double> target_odds(state_id state, event_id input,
                                                event_id reaction) const {
    // The weights of the votes, where the most similar state has 1.
    constexpr double for_any = 0.01;
    constexpr double for_staying = 0.05;
    constexpr double for_other_reaction = 0.05;
    constexpr double for_sibling = 0.02;
    constexpr double unlike = 0.1;
    constexpr double half_trusted = 3;  // A transition that so many traces take has half a vote.
    const std::vector<double> weights = likeness(state, input);
    std::vector<double> odds(weights.size(), for_any);
    odds[state] += for_staying;
    for (state_id other = 0; other < weights.size(); ++other) {
      if (const auto& theirs = machine_.at(other, input); other != state && theirs.count != 0) {
        const auto count = static_cast<double>(theirs.count);
        const double weight = (weights[other] + unlike) *
                              (theirs.reaction == reaction ? 1 : for_other_reaction) * count /
                              (count + half_trusted);
        odds[theirs.target] += weight;
        odds[state] += theirs.target == other ? weight : 0;
      }
    }
    for (event_id sibling = 0; sibling < machine_.input_count(); ++sibling) {
      if (sibling != input && machine_.at(state, sibling).count != 0) {
        odds[machine_.at(state, sibling).target] += for_sibling;
      }
    }
    return odds;
  }

 private:
  const mealy_table& machine_;
};

}  // namespace tracefold::detail
