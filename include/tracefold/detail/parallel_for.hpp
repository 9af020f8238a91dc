#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <thread>
#include <vector>

#include <tracefold/core/parallel.hpp>
#include <tracefold/detail/helper_thread.hpp>

namespace tracefold::detail {

inline std::size_t thread_count(std::size_t asked) {
  return asked != all_cores ? asked : std::max(1U, std::thread::hardware_concurrency());
}

/// Calls `job(i)` for each i below `jobs`, on the caller and up to `threads - 1` helpers.
/// A job's exception reaches the caller once all helpers have ended.
inline void parallel_for(std::size_t jobs, std::size_t threads,
                         const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < jobs; i = next++) {
      job(i);
    }
  };
  std::vector<helper_thread> helpers(jobs == 0 ? 0 : std::min(jobs, thread_count(threads)) - 1);
  for (helper_thread& helper : helpers) {
    helper.start(work);
  }
  work();
  for (helper_thread& helper : helpers) {
    helper.finish();
  }
}

}  // namespace tracefold::detail
