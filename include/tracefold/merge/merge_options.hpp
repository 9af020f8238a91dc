#pragma once

#include <cstddef>
#include <cstdint>

#include <tracefold/core/control.hpp>

namespace tracefold {

/// For `merge_states`, and the learners that are built on it.
struct merge_options {
  /// Whether a trace with both labels takes the majority's, instead of being refused.
  bool keep_majority = false;
  /// The model does not depend on this.
  std::size_t threads = 1;
  run_control control{};
};

/// How much a run of `merge_states` did.
struct merge_statistics {
  std::size_t prefixes = 0;
  std::size_t merges = 0;
  double evidence = 0;     ///< Summed over the merges made.
  std::uint64_t work = 0;  ///< Pairs of states folded, in trials too.
};

/// A model from `merge_states`. It fits the sample even if the run was cancelled.
template <class Dfa>
struct merge_result {
  Dfa model;
  merge_statistics statistics;
  stop_reason stopped = stop_reason::finished;
};

}  // namespace tracefold
