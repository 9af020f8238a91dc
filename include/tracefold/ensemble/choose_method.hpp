#pragma once

#include <tracefold/ensemble/learn_options.hpp>

namespace tracefold {

/// Whether `learn` runs k-Tails on a sample with or without negative traces. A caller can ask this
/// first, and then stream the log into a `tail_table` instead of storing it. Takes O(1).
[[nodiscard]] inline bool uses_tails(const learn_options& options, bool has_negatives) {
  return options.learner == method::ktails ||
         (options.learner == method::automatic && !has_negatives &&
          options.kind == ensemble_kind::none);
}

}  // namespace tracefold
