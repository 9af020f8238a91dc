#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include <tracefold/core/control.hpp>
#include <tracefold/io/summary.hpp>
#include <tracefold/io/text.hpp>

namespace tool {

/// Writes a result to standard output.
void print(std::string_view text);

/// Throws if standard output could not take all that was printed.
void finish_output();

/// Writes a line to standard error, with anything that a terminal would act on escaped.
void tell(std::string_view line);

/// What was read, in words.
std::vector<std::string> summary_lines(const tracefold::io::read_summary& summary);

/// Tells that.
void tell(const tracefold::io::read_summary& summary);

/// Shows the progress of long runs on standard error, if that is a terminal.
tracefold::run_control show_progress();

/// "1 trace" or "2 traces".
std::string counted(std::uint64_t count, std::string_view thing);

/// Ends the command with exit status 2.
[[noreturn]] void refuse(const std::string& cause);

class stopwatch {
 public:
  /// The seconds since the last lap.
  double lap() {
    const auto before = std::exchange(last_, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(last_ - before).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace tool
