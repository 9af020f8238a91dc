#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include <tracefold/core/control.hpp>
#include <tracefold/merge/detail/extract.hpp>
#include <tracefold/merge/detail/hypothesis.hpp>

namespace tracefold::detail {

/// Beam search over EDSM's decisions, for samples so sparse that the greedy run goes wrong early.
///
/// A partial hypothesis is ranked by its posterior if the target is a random DFA of `states`
/// states: each pair of equal labels doubles its odds, a transition goes to a given red state with
/// chance 1 / `states`, and to a new one with the chance that is left.
class beam_search {
 public:
  beam_search(const hypothesis& unmerged, double states)
      : space_(unmerged.make_workspace()), states_(states), now_{{unmerged, 0}} {}

  /// The smallest DFA that is reached, within `work`, unless the search is stopped. Mistakes late
  /// in a run are easy to repair, so the beam narrows once `states` decisions are made.
  std::optional<graph<>> run(std::size_t width, std::uint64_t work, const run_control& control) {
    for (std::size_t step = 0; alive_ != 0 && space_.work < work; ++step) {
      if (!control.proceed({"searching early merges", step})) {
        return std::nullopt;
      }
      options_.clear();
      for (std::size_t i = 0; i < alive_; ++i) {
        expand(i);
      }
      advance(static_cast<double>(step) < states_ ? width : 1 + width / late_narrowing);
    }
    return best_;
  }

 private:
  static constexpr std::size_t late_narrowing = 32;  // The beam shrinks by this factor.
  static constexpr double room_to_grow =
      1.07;                                   // Past the guessed size, a new state stays possible.
  static constexpr double hopeless_gap = 25;  // In log odds behind the leader.

  struct member {
    hypothesis state;
    double log_odds;
  };
  struct option {
    double log_odds;
    std::size_t member;
    merge_step step;
  };

  void expand(std::size_t i) {
    auto& [state, log_odds] = now_[i];
    if (best_ && state.reds().size() >= best_->state_count()) {
      return;
    }
    if (state.blues().empty()) {
      best_ = extract_graph(state);
      return;
    }
    const state_id blue = state.blues().begin()->second;
    const auto reds = static_cast<double>(state.reds().size());
    const double states = std::max(states_, room_to_grow * reds);
    const double to_one_red = log_odds - std::log(states);
    for (const state_id red : state.reds()) {
      if (const trial tried = state.attempt({red, blue}, space_); tried.consistent) {
        options_.push_back({to_one_red + std::numbers::ln2 * tried.score, i, {red, blue}});
      }
    }
    options_.push_back({to_one_red + std::log(states - reds), i, {no_id, blue}});
  }

  void advance(std::size_t width) {
    alive_ = std::min(width, options_.size());
    std::ranges::partial_sort(
        options_, options_.begin() + static_cast<std::ptrdiff_t>(alive_), {},
        [](const option& one) { return std::tuple(-one.log_odds, one.member, one.step.red); });
    while (alive_ > 1 && options_[alive_ - 1].log_odds < options_[0].log_odds - hopeless_gap) {
      --alive_;
    }
    std::vector<std::size_t> last_heir(now_.size());
    for (std::size_t i = 0; i < alive_; ++i) {
      last_heir[options_[i].member] = i;
    }
    for (std::size_t i = 0; i < alive_; ++i) {
      // A copy costs the whole tree. Assigning over an earlier member at least reuses its memory.
      member& parent = now_[options_[i].member];
      if (i == next_.size()) {
        next_.push_back(parent);
      } else if (last_heir[options_[i].member] == i) {
        std::swap(next_[i], parent);
      } else {
        next_[i] = parent;
      }
      next_[i].log_odds = options_[i].log_odds;
      next_[i].state.take(options_[i].step, space_);
    }
    now_.swap(next_);
  }

  workspace space_;
  double states_;
  std::vector<member> now_;
  std::vector<member> next_;
  std::size_t alive_ = 1;
  std::vector<option> options_;
  std::optional<graph<>> best_;
};

}  // namespace tracefold::detail
