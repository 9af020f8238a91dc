#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include <tracefold/detail/helper_thread.hpp>

namespace tracefold::detail {

/// Threads that stay for many short rounds of work, where starting them each time would cost
/// more than the work. They spin briefly between rounds before they sleep.
class team {
 public:
  /// Each round calls `job(member)` once for each member. The caller is member 0.
  team(std::size_t members, std::function<void(std::size_t)> job)
      : job_(std::move(job)),
        failures_(members),
        helpers_{&round_, std::vector<helper_thread>(members - 1)} {
    for (std::size_t member = 1; member < members; ++member) {
      helpers_.running[member - 1].start([this, member] { serve(member); });
    }
  }

  /// Returns when all have finished, and passes on a member's exception.
  void run_round() {
    busy_ = static_cast<std::uint32_t>(helpers_.running.size());
    ++round_;
    round_.notify_all();
    work(0);
    for (std::uint32_t left = busy_; left != 0; left = await_change(busy_, left)) {
    }
    for (const std::exception_ptr& failure : failures_) {
      if (failure) {
        std::rethrow_exception(failure);
      }
    }
  }

 private:
  static constexpr std::uint32_t dismissed = ~std::uint32_t{0};

  /// Dismisses the helpers before it waits for them, also if starting one of them fails.
  struct helpers {
    std::atomic<std::uint32_t>* stopping = nullptr;
    std::vector<helper_thread> running;

    ~helpers() {
      *stopping = dismissed;
      stopping->notify_all();
    }
  };

  static std::uint32_t await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
    for (int spins = 0; spins < 2000 && value == old; ++spins) {
      std::this_thread::yield();
    }
    value.wait(old);
    return value;
  }

  void work(std::size_t member) {
    failures_[member] = failure_of([this, member] { job_(member); });
  }

  void serve(std::size_t member) {
    for (std::uint32_t seen = 0; (seen = await_change(round_, seen)) != dismissed;) {
      work(member);
      --busy_;
      busy_.notify_one();
    }
  }

  std::function<void(std::size_t)> job_;
  std::vector<std::exception_ptr> failures_;
  std::atomic<std::uint32_t> round_ = 0;
  std::atomic<std::uint32_t> busy_ = 0;
  helpers helpers_;
};

}  // namespace tracefold::detail
