#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <functional>
#include <iostream>
#include <map>
#include <set>
#include <system_error>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

namespace protocols {

/// Calls `job(i)` for each i below `jobs`, each in a process of its own, on all cores. Memory then
/// does not grow with their number, and a crash ends only one. Returns those for which `job` did
/// not return true.
inline std::set<std::size_t> run_in_processes(std::size_t jobs,
                                              const std::function<bool(std::size_t)>& job) {
  const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  std::map<pid_t, std::size_t> running;
  std::set<std::size_t> failed;
  std::cout.flush();
  for (std::size_t next = 0; next < jobs || !running.empty();) {
    if (next == jobs || running.size() == cores) {
      int status = 0;
      if (const auto ended = running.extract(wait(&status)); ended && status != 0) {
        failed.insert(ended.mapped());
      }
      continue;
    }
    const pid_t child = fork();
    if (child == -1) {
      throw std::system_error(errno, std::generic_category(), "a process cannot be started");
    }
    if (child == 0) {
      try {
        _exit(job(next) ? 0 : 1);
      } catch (const std::exception& problem) {
        std::cerr << "tracefold_protocols: error: " << problem.what() << '\n';
        _exit(1);
      }
    }
    running[child] = next++;
  }
  return failed;
}

}  // namespace protocols
