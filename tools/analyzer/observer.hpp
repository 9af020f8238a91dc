#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <tracefold/analysis/cursor.hpp>

#include "events.hpp"

namespace protocols {

/// What an observer remembers of one handle on one path. It is part of the program state, so paths
/// whose handles have equal progress can join.
struct progress {
  std::uint32_t number = 0;  ///< Of a protocol, or of a trace so far.
  tracefold::cursor at{};
  tracefold::event_id last_step = tracefold::no_id;  ///< The last event that moved the cursor.

  friend bool operator==(const progress&, const progress&) = default;
};

/// The kinds of fault, in the order of `rules`.
enum class rule : std::uint8_t {
  missing_end,
  missing_step,
  use_after_end,
  repeated_acquire,
  repeated_release
};

struct rule_text {
  const char* id;
  const char* description;
};

inline constexpr std::array<rule_text, 5> rules = {{
    {"missing-end", "A handle is not released"},
    {"missing-step", "A step is skipped, or comes in the wrong order"},
    {"use-after-end", "A handle is used after its release"},
    {"repeated-acquire", "A handle is acquired again, or a step is repeated"},
    {"repeated-release", "A handle is released twice"},
}};

/// A break of a protocol.
struct fault {
  rule broken;
  std::string message;  ///< With the calls that were expected, and some functions that make them.
};

/// Hears what each path does with its handles. One observer collects traces, and another checks
/// them. `function` is the innermost one that holds all of the handle's events so far.
class handle_observer {
 public:
  virtual ~handle_observer() = default;

  /// The progress before a handle's first `event`, or nothing if the handle is of no interest.
  virtual std::optional<progress> begin(const std::string& kind, origin start,
                                        const std::string& event) = 0;
  /// Whether `event` means anything for this handle.
  virtual bool knows(const progress& /*so_far*/, const std::string& /*event*/) { return true; }
  /// Whether `event` is a fault here, whatever its result will be.
  virtual std::optional<fault> vet(const progress& /*so_far*/, const std::string& /*event*/) {
    return std::nullopt;
  }
  /// The progress after `event`, or nothing if the handle can no longer be followed.
  virtual std::optional<progress> advance(const progress& so_far, const std::string& event,
                                          signs result, const std::string& function) = 0;
  /// The handle's life ends, and nobody else has it.
  virtual std::optional<fault> finish(const progress& so_far, const std::string& function) = 0;
  /// For the message of a fault, how many functions do it properly.
  [[nodiscard]] virtual std::size_t support_of(const std::string& /*message*/) const { return 0; }
};

}  // namespace protocols
