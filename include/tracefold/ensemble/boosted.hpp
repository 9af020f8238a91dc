#pragma once

#include <optional>

#include <tracefold/ensemble/detail/boosting.hpp>
#include <tracefold/ensemble/detail/validation.hpp>
#include <tracefold/ensemble/randomized.hpp>

namespace tracefold {

/// Boosting, as in Dumitru's Algorithm 1. After each member, the prefix-tree state at which a
/// misclassified validation trace ends, or leaves the tree, gains a weight of 1. A member's vote
/// weighs the log odds of its being right on the validation traces. Takes O(members) runs of
/// `merge_states`, one after another.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] ensemble_result<dfa<Event, Index, Allocator>> boosted_ensemble(
    const sample<Event, Index, Allocator>& traces,
    const sample<Event, Index, Allocator>& validation, const Evidence& evidence,
    const Selection& selection, const ensemble_options& options = {.noise = 0}) {
  const prefix_tree tree = detail::learnable_tree<Evidence>(traces, options.merging);
  const detail::validation_set checks(traces.log().events().sorted(), validation);
  return detail::ensemble_of(traces, tree,
                             detail::boost(tree, checks, evidence, selection, options));
}

/// The same, with a fifth of the distinct traces set aside by the seed to find the weights.
/// The members are then trained on all traces, in parallel.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] ensemble_result<dfa<Event, Index, Allocator>> boosted_ensemble(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const Selection& selection, const ensemble_options& options = {.noise = 0}) {
  const prefix_tree tree = detail::learnable_tree<Evidence>(traces, options.merging);
  return detail::ensemble_of(traces, tree,
                             detail::boost(tree, std::nullopt, evidence, selection, options));
}

}  // namespace tracefold
