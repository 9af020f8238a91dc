#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/detail/team.hpp>
#include <tracefold/merge/detail/hypothesis.hpp>

namespace tracefold::detail {

/// Runs trials on several threads. A fold writes, so each helper has a replica of the hypothesis,
/// on which it repeats the steps taken. Helpers start only once there is enough work for them.
class trial_pool {
 public:
  struct job {
    merge_step step;
    trial* outcome;
  };

  trial_pool(hypothesis& state, workspace& space, std::size_t threads)
      : state_(state), space_(space), threads_(threads) {}

  node_mask take(merge_step step) {
    if (team_) {
      steps_.push_back(step);
    }
    return state_.take(step, space_);
  }

  void run(std::span<const job> jobs) {
    constexpr std::uint64_t work_before_threads = 300'000;
    jobs_ = jobs;
    next_ = 0;
    if (!team_ && threads_ > 1 && space_.work > work_before_threads) {
      for (std::size_t i = 1; i < threads_; ++i) {
        replicas_.push_back({state_, state_.make_workspace()});
      }
      team_.emplace(threads_, [this](std::size_t member) { serve(member); });
    }
    if (!team_ || jobs.size() < 2) {
      for (const job& one : jobs) {
        *one.outcome = state_.attempt(one.step, space_);
      }
      return;
    }
    team_->run_round();
    steps_.clear();
    for (replica& helper : replicas_) {
      space_.work += std::exchange(helper.space.work, 0);
    }
  }

 private:
  struct alignas(64) replica {
    hypothesis state;
    workspace space;
  };

  void serve(std::size_t member) {
    hypothesis& state = member == 0 ? state_ : replicas_[member - 1].state;
    workspace& space = member == 0 ? space_ : replicas_[member - 1].space;
    if (member != 0) {
      for (const merge_step step : steps_) {
        state.take(step, space);
      }
      space.work = 0;
    }
    const std::span<const job> jobs = jobs_;
    const std::size_t share = 1 + jobs.size() / (32 * threads_);
    for (std::size_t first = 0; (first = next_.fetch_add(share)) < jobs.size();) {
      for (const job& one : jobs.subspan(first, std::min(share, jobs.size() - first))) {
        *one.outcome = state.attempt(one.step, space);
      }
    }
  }

  hypothesis& state_;
  workspace& space_;
  std::size_t threads_;
  std::deque<replica> replicas_;
  std::vector<merge_step> steps_;
  std::span<const job> jobs_;
  alignas(64) std::atomic<std::size_t> next_ = 0;
  std::optional<team> team_;
};

}  // namespace tracefold::detail
