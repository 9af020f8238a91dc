#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace tracefold {

/// What differs between two logs.
enum class change : std::uint8_t {
  added,      ///< Only the second log has it.
  missing,    ///< Only the first log has it.
  frequency,  ///< One has it more often.
  duration,   ///< It takes longer in one.
};

/// A difference between two logs that chance does not explain.
template <class Event>
struct finding {
  change kind;
  /// Whether it is about the step from `from` to `event`. Otherwise it is about all uses of
  /// `event`.
  bool is_step;
  std::optional<Event> from;   ///< Absent for the start of a trace.
  std::optional<Event> event;  ///< Absent for its end.
  /// The effect, in the first log and in the second. It is the share of the steps after `from` that
  /// go to `event`, or the uses of `event` in a trace, or the median wait in seconds.
  std::array<double, 2> sizes;
  double p;  ///< Corrected for the number of tests.
  /// The log, 0 or 1, that has more of it, and a few of its traces that show it.
  std::size_t example_log;
  std::vector<std::size_t> examples;
  std::size_t joined = 0;  ///< How many weaker findings with the same cause it stands for.
};

}  // namespace tracefold
