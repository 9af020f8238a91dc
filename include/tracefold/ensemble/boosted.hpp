#pragma once

#include <optional>

#include <tracefold/ensemble/detail/boosting.hpp>
#include <tracefold/ensemble/detail/validation.hpp>
#include <tracefold/ensemble/randomized.hpp>

namespace tracefold {

/// Boosting, as in Dumitru's Algorithm 1: each member pays more attention to the prefixes on which
/// the earlier ones misclassified a trace of `validation`. A member's vote weighs the log odds of
/// its being right on those traces. The errors are those of `check_learnable`. Takes one run of
/// `merge_states` for each member, one after another.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] result<ensemble_result<dfa<Event, Index, Allocator>>> try_boosted_ensemble(
    const sample<Event, Index, Allocator>& traces,
    const sample<Event, Index, Allocator>& validation, const Evidence& evidence,
    const Selection& selection, const ensemble_options& options = {}) {
  const auto tree = detail::learnable_tree<Evidence>(traces, options.merging);
  if (!tree) {
    return tree.error();
  }
  const detail::validation_set checks(traces.log().events().sorted(), validation);
  return detail::ensemble_of(traces, *tree,
                             detail::boost(*tree, checks, evidence, selection, options));
}

/// The same as `try_boosted_ensemble(...).value()`, for a sample that is known to be sound.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] ensemble_result<dfa<Event, Index, Allocator>> boosted_ensemble(
    const sample<Event, Index, Allocator>& traces,
    const sample<Event, Index, Allocator>& validation, const Evidence& evidence,
    const Selection& selection, const ensemble_options& options = {}) {
  return try_boosted_ensemble(traces, validation, evidence, selection, options).value();
}

/// Boosting without validation traces. A fifth of the distinct traces is set aside, by the seed, to
/// find the weights. The members are then trained again on all traces, in parallel.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] result<ensemble_result<dfa<Event, Index, Allocator>>> try_boosted_ensemble(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const Selection& selection, const ensemble_options& options = {}) {
  const auto tree = detail::learnable_tree<Evidence>(traces, options.merging);
  if (!tree) {
    return tree.error();
  }
  return detail::ensemble_of(traces, *tree,
                             detail::boost(*tree, std::nullopt, evidence, selection, options));
}

/// The same as `try_boosted_ensemble(...).value()`, for a sample that is known to be sound.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] ensemble_result<dfa<Event, Index, Allocator>> boosted_ensemble(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const Selection& selection, const ensemble_options& options = {}) {
  return try_boosted_ensemble(traces, evidence, selection, options).value();
}

}  // namespace tracefold
