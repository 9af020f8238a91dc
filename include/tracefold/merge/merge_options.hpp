#pragma once

#include <cstddef>
#include <cstdint>

#include <tracefold/core/control.hpp>

namespace tracefold {

/// For `merge_states`, and the learners that are built on it.
struct merge_options {
  /// Whether a trace with both labels takes the majority's, instead of being refused.
  bool keep_majority = false;
  /// How many threads try merges. The model does not depend on it.
  std::size_t threads = 1;
  run_control control{};  ///< For progress and stopping.
  /// Learns a safety model: every prefix of a good run is good, and a bad run stays bad. All states
  /// then accept, so a `monitor` stops at the event at fault.
  bool prefix_closed = false;
};

/// How much a run of `merge_states` did.
struct merge_statistics {
  std::size_t prefixes = 0;  ///< The nodes of the prefix tree.
  std::size_t merges = 0;    ///< The merges that were made.
  double evidence = 0;       ///< Summed over the merges made.
  std::uint64_t work = 0;    ///< Pairs of states folded, in trials too.
  /// How often the engine overrode the selection policy. It does so when very long traces fail
  /// against every red state, by no longer trying the red states so far; see docs/methods.md.
  std::size_t selection_overrides = 0;
  std::size_t retired_reds = 0;  ///< The red states that were no longer tried in the end.
};

/// A model from `merge_states`. It fits the sample even if the run was cancelled.
template <class Dfa>
struct merge_result {
  Dfa model;                    ///< With the counts of the positive traces.
  merge_statistics statistics;  ///< How much the run did.
  stop_reason stopped = stop_reason::finished;
};

}  // namespace tracefold
