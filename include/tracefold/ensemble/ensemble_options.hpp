#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/control.hpp>
#include <tracefold/core/random.hpp>
#include <tracefold/ensemble/ensemble.hpp>
#include <tracefold/merge/merge_options.hpp>

namespace tracefold {

/// The noise of a `randomized_ensemble`, unless its options name another.
inline constexpr double default_noise = 0.4;

/// For `randomized_ensemble` and `boosted_ensemble`.
struct ensemble_options {
  std::size_t members = 25;  ///< How many models vote.
  /// Each score is multiplied by 1 - R, with R uniform on (0, noise). Unless it is set, it is
  /// `default_noise` for a randomized ensemble and 0 for a boosted one.
  std::optional<double> noise{};
  std::uint64_t seed = default_seed;
  merge_options merging{};
};

/// A trained ensemble. After a cancelled run it has the members that were finished.
template <class Dfa>
struct ensemble_result {
  ensemble<Dfa> model;
  stop_reason stopped = stop_reason::finished;
};

/// Equal votes. The best member has the most evidence, and then the fewest states. Linear in the
/// members.
template <class Models>
[[nodiscard]] voting_rule equal_votes(const Models& members, std::span<const double> evidence) {
  voting_rule rule{std::vector<double>(members.size(), 1)};
  const auto merit = [&](std::size_t i) {
    return std::pair(evidence[i], -static_cast<double>(members[i].state_count()));
  };
  for (std::size_t i = 1; i < members.size(); ++i) {
    rule.best = merit(i) > merit(rule.best) ? i : rule.best;
  }
  return rule;
}

}  // namespace tracefold
