#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tracefold/core/control.hpp>
#include <tracefold/core/random.hpp>
#include <tracefold/reduce/reduce_options.hpp>

namespace tracefold {

/// A way to infer a model from positive traces: `method::bayes`, or else mk-Tails under
/// `reduction::both`.
template <class Event>
struct model_settings {
  bool merges = false;
  std::size_t k = 1;
  std::vector<Event> raised{};  ///< The events whose k is 1 higher.
};

/// How a candidate did on traces that it had not seen.
struct candidate_figures {
  double rejected = 0;  ///< The share that it rejects.
  double surprise = 0;  ///< Minus the mean log probability of a trace.
  std::size_t transitions = 0;
};

/// Why a candidate was chosen.
enum class choice_reason : std::uint8_t {
  few_traces,         ///< The log is too small to compare any.
  best_for_size,      ///< Of those that reject few traces, it predicts best for its size.
  fewest_rejections,  ///< All reject many traces, and it rejects fewest.
};

/// What `infer_model` has chosen.
template <class Event>
struct model_choice {
  model_settings<Event> settings{};
  choice_reason reason = choice_reason::few_traces;
  candidate_figures figures{};
  std::size_t candidates = 0;  ///< How many were compared.
};

/// For `infer_model`, `learn_predictive` and `rank_log`.
struct infer_options {
  std::uint64_t seed = default_seed;
  std::size_t threads = 1;            ///< The result does not depend on it.
  run_control control{};              ///< For progress and stopping.
  reduction level = reduction::both;  ///< Of an mk-Tails model that `infer_model` gives.
};

}  // namespace tracefold
