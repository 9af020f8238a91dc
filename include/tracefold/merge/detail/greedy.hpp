#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/core/control.hpp>
#include <tracefold/merge/detail/trial_pool.hpp>

namespace tracefold::detail {

/// The red-blue loop: takes the step that the selection policy picks until no blue state is left.
/// It drops a pair for good once it fails on labels, and keeps a score until a merge touches it.
template <class Selection>
class greedy_merger {
 public:
  greedy_merger(hypothesis& state, const Selection& selection, workspace& space,
                std::size_t threads = 1)
      : state_(state), selection_(selection), pool_(state, space, threads) {}

  /// Calls `on_step(merge_step)` before each step.
  template <class OnStep>
  stop_reason run(const run_control& control, OnStep on_step) {
    for (; !state_.blues().empty(); ++round_) {
      if (!control.proceed({"merging", round_})) {
        return stop_reason::cancelled;
      }
      update_scores();
      if (wasted_ > patience_) {
        retire_reds();
        update_scores();
      }
      const merge_step step = choose();
      on_step(step);
      forget(step.blue);
      changed_ = pool_.take(step);
    }
    return stop_reason::finished;
  }

  stop_reason run(const run_control& control = {}) {
    return run(control, [](merge_step) {});
  }

  [[nodiscard]] std::size_t overrides() const { return overrides_; }
  [[nodiscard]] std::size_t retired_reds() const { return retired_; }

 private:
  // How many pairs may be wasted on long traces before the red states are retired. The first
  // allowance is about a second's work, so that no ordinary run reaches it. Later ones are a few
  // passes over the tree.
  static constexpr std::uint64_t first_patience = 100'000'000;
  static constexpr std::uint64_t first_patience_per_node = 100;
  static constexpr std::uint64_t later_patience_per_node = 8;

  struct option {
    state_id red;
    trial outcome;
  };

  /// The red states that a blue state may still fit.
  struct prospects {
    state_id blue = no_id;
    std::size_t reds_seen = 0;
    std::size_t round = 0;  // The last one in which it was tried.
    std::vector<option> options;
  };

  prospects& prospects_of(state_id blue) {
    const auto [entry, fresh] = by_blue_.try_emplace(blue);
    if (fresh) {
      if (spare_.empty()) {
        spare_.push_back(&storage_.emplace_back());
      }
      entry->second = spare_.back();
      spare_.pop_back();
      entry->second->blue = blue;
    }
    return *entry->second;
  }

  void forget(state_id blue) {
    prospects& done = prospects_of(blue);
    done.reds_seen = 0;
    done.options.clear();
    spare_.push_back(&done);
    by_blue_.erase(blue);
  }

  /// A very long trace can end wrongly from every red state, since they all lead to the same ones.
  /// Each step would then walk all of it to use up one event. New red states take it in one go.
  void retire_reds() {
    ++overrides_;
    retired_ = state_.reds().size();
    for (prospects& own : storage_) {
      own.reds_seen = 0;
      own.options.clear();
    }
    wasted_ = 0;
    patience_ = later_patience_per_node * state_.tree().size();
  }

  void update_scores() {
    const std::size_t width = std::max<std::size_t>(1, selection_.width(state_.blues().size()));
    tried_.clear();
    jobs_.clear();
    for (auto blue = state_.blues().begin(); blue != state_.blues().end() && tried_.size() < width;
         ++blue) {
      prospects& own = *tried_.emplace_back(&prospects_of(blue->second));
      const node_mask changed =
          std::exchange(own.round, round_) + 1 == round_ ? changed_ : all_nodes;
      const std::size_t known = own.options.size();
      std::span<const state_id> reds = std::span(state_.reds()).subspan(retired_);
      if constexpr (requires { selection_.red_limit(blue_state{}, reds.size()); }) {
        reds = reds.first(std::min<std::size_t>(
            reds.size(), selection_.red_limit({own.blue, state_.weight(own.blue)}, reds.size())));
      }
      for (; own.reds_seen < reds.size(); ++own.reds_seen) {
        own.options.push_back({reds[own.reds_seen], {}});
      }
      for (std::size_t i = changed == 0 ? known : 0; i < own.options.size(); ++i) {
        option& one = own.options[i];
        if (i >= known || (one.outcome.read & changed) != 0) {
          jobs_.push_back({{one.red, own.blue}, &one.outcome});
        }
      }
    }
    pool_.run(jobs_);
    for (const trial_pool::job& done : jobs_) {
      wasted_ += done.outcome->wasted;
    }
  }

  std::optional<merge_candidate> best_of(prospects& own) const {
    std::erase_if(own.options, [](const option& one) { return !one.outcome.consistent; });
    std::optional<merge_candidate> best;
    for (const option& one : own.options) {
      const merge_candidate next{one.red, own.blue, one.outcome.score};
      if (next.score != veto && (!best || selection_.prefers(next, *best) ||
                                 (next.red < best->red && !selection_.prefers(*best, next)))) {
        best = next;
      }
    }
    return best;
  }

  /// The highest score of a merge into another red state than `red`, and at least 0.
  static double runner_up_score(const prospects& own, state_id red) {
    double highest = 0;
    for (const option& one : own.options) {
      highest = one.red == red ? highest : std::max(highest, one.outcome.score);
    }
    return highest;
  }

  merge_step choose() {
    std::optional<merge_candidate> winner;
    state_id promoted = no_id;
    for (prospects* own : tried_) {
      auto best = best_of(*own);
      if (!best || selection_.promotes(*best)) {
        promoted = promoted == no_id ? own->blue : promoted;
        continue;
      }
      if constexpr (std::derived_from<Selection, best_score>) {
        best->score -= selection_.by_lead ? runner_up_score(*own, best->red) : 0;
      }
      winner = !winner || selection_.prefers(*best, *winner) ? best : winner;
    }
    return promoted != no_id ? merge_step{no_id, promoted} : merge_step{winner->red, winner->blue};
  }

  hypothesis& state_;
  const Selection& selection_;
  trial_pool pool_;
  std::deque<prospects> storage_;
  std::vector<prospects*> spare_;
  boost::unordered_flat_map<state_id, prospects*> by_blue_;
  std::vector<prospects*> tried_;
  std::vector<trial_pool::job> jobs_;
  node_mask changed_ = all_nodes;
  std::size_t retired_ = 0;  // The earliest red states, which are no longer tried.
  std::size_t overrides_ = 0;
  std::uint64_t wasted_ = 0;
  std::uint64_t patience_ = first_patience + first_patience_per_node * state_.tree().size();
  std::size_t round_ = 0;
};

}  // namespace tracefold::detail
