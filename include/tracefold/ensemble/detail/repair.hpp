#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/automata/graph.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/random_stream.hpp>
#include <tracefold/merge/detail/hypothesis.hpp>

namespace tracefold::detail {

/// Draws each decision with odds that follow its score, by adding Gumbel noise.
struct sampled_selection : best_score {
  double temperature = 0;
  double threshold = veto;
  std::uint64_t seed = 0;

  [[nodiscard]] bool promotes(const merge_candidate& best) const {
    return drawn(best) <= drawn({no_id, best.blue, threshold});
  }

  [[nodiscard]] bool prefers(const merge_candidate& one, const merge_candidate& other) const {
    return drawn(one) > drawn(other);
  }

  [[nodiscard]] double drawn(const merge_candidate& candidate) const {
    const double uniform =
        unit_fraction(derive_seed(seed, join_ids(candidate.red, candidate.blue)));
    return temperature == 0 ? candidate.score
                            : candidate.score - temperature * std::log(-std::log(uniform));
  }
};

/// Which transitions of a DFA to decide again.
class damage {
 public:
  /// None of them.
  explicit damage(const graph<>& model) : model_(model), dropped_(model.transition_count()) {}

  damage(const graph<>& model, random_stream& random) : damage(model) {
    const auto any_state = [&] { return random.below(model.state_count()); };
    switch (dropped_.empty() ? 0 : random.below(4)) {
      case 0:  // States that may not be needed.
        do {
          drop_into(any_state());
        } while (random.chance(0.5));
        break;
      case 1:  // A neighbourhood.
        for (const auto& step : model.arcs(drop_into(any_state()))) {
          if (random.chance(0.5)) {
            drop_into(step.target);
          }
        }
        break;
      case 2:  // A state that may be two.
        split_ = random.below(dropped_.size());
        drop_into(model.arcs()[split_].target);
        if (random.chance(0.5)) {
          *std::ranges::find(dropped_, 1) = 0;
        }
        break;
      default:  // Transitions all over the model.
        std::ranges::generate(dropped_, [&, share = most_scattered * random.fraction()] {
          return random.chance(share);
        });
    }
  }

  /// By place in `model.arcs()`.
  [[nodiscard]] bool keeps(std::size_t arc) const { return dropped_[arc] == 0 && arc != split_; }
  /// Whether the transition must lead to a new state.
  [[nodiscard]] bool splits(std::size_t arc) const { return arc == split_; }

 private:
  static constexpr double most_scattered = 0.3;  // The largest share that is dropped at random.

  state_id drop_into(state_id state) {
    for (std::size_t arc = 0; arc < dropped_.size(); ++arc) {
      dropped_[arc] |= static_cast<std::uint8_t>(model_.arcs()[arc].target == state);
    }
    return state;
  }

  const graph<>& model_;
  std::vector<std::uint8_t> dropped_;
  std::size_t split_ = no_id;
};

/// Repeats on an unmerged hypothesis the decisions behind `model` that `undone` keeps. They need
/// no trials, since part of a consistent set of merges is consistent, unless the policy `may_veto`.
inline void replay(hypothesis& state, workspace& space, const graph<>& model, const damage& undone,
                   bool may_veto) {
  std::vector<state_id> red_of(model.state_count(), no_id);
  boost::unordered_flat_map<state_id, state_id> state_of{{root, 0}};
  red_of[0] = root;
  state_id split = no_id;
  std::vector<state_id> blues;
  for (bool progressed = true; std::exchange(progressed, false);) {
    blues.clear();
    for (const auto& [rank, blue] : state.blues()) {
      blues.push_back(blue);
    }
    for (const state_id blue : blues) {
      const auto taken = model.arcs(state_of[state.parent(blue)], state.tree().event(blue));
      if (taken.empty()) {
        continue;  // The model was learnt from fewer traces.
      }
      const auto* step = taken.data();
      const auto arc = static_cast<std::size_t>(step - model.arcs().data());
      split = undone.splits(arc) ? blue : split;
      const state_id red = red_of[step->target];
      if (!undone.keeps(arc) ||
          (may_veto && red != no_id && state.attempt({red, blue}, space).score == veto)) {
        continue;
      }
      progressed = true;
      state.take({red, blue}, space);
      if (red == no_id) {
        red_of[step->target] = blue;
        state_of[blue] = step->target;
      }
    }
  }
  if (split != no_id) {
    state.promote(split);
  }
}

}  // namespace tracefold::detail
