#pragma once

#include <algorithm>
#include <array>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <string>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tracefold/core/control.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/io/detail/core_helpers.hpp>
#include <tracefold/io/limits.hpp>

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace tracefold::io::detail {

/// Graphviz's `dot`, as a process, because a layout inside this one could not be stopped.
class layout_process {
 public:
  layout_process(std::FILE* input, const std::string& format) {
    std::array<int, 2> ends{-1, -1};
    if (pipe(ends.data()) != 0) {
      return;
    }
    output_ = ends[0];
    for (const int end : ends) {
      fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::array<std::string, 3> words = {"dot", "-T" + format,
                                        format == "png" ? "-Gsize=31,31" : "-q"};
    const std::array<char*, 4> arguments = {words[0].data(), words[1].data(), words[2].data(),
                                            nullptr};
    if (posix_spawnp(&id_, "dot", &actions, nullptr, arguments.data(), environ) != 0) {
      id_ = 0;
    }
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
  }
  layout_process(const layout_process&) = delete;
  layout_process& operator=(const layout_process&) = delete;

  ~layout_process() {
    if (id_ != 0) {
      kill(id_, SIGKILL);
      waitpid(id_, nullptr, 0);
    }
    close(output_);
  }

  result<std::string> collect(const stop_signal& stop) {
    if (id_ == 0) {
      return fault(errc::io_failure,
                   "drawing needs Graphviz's `dot` on the PATH; install Graphviz, or write .dot");
    }
    std::string picture;
    std::array<char, 1U << 14U> buffer{};
    for (;;) {
      if (stop.stop_requested()) {
        return cancelled("the layout");
      }
      pollfd waiting{output_, POLLIN, 0};
      const auto count =
          poll(&waiting, 1, 20) > 0 ? read(output_, buffer.data(), buffer.size()) : -1;
      if (count == 0) {
        break;
      }
      picture.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return status == 0 && !picture.empty()
               ? text_result(std::move(picture))
               : fault(errc::io_failure, "Graphviz could not draw the model");
  }

 private:
  pid_t id_ = 0;
  int output_ = -1;
};

}  // namespace tracefold::io::detail
