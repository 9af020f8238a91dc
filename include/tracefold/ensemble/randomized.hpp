#pragma once

#include <cstddef>

#include <tracefold/ensemble/detail/committee.hpp>
#include <tracefold/ensemble/detail/randomize.hpp>
#include <tracefold/ensemble/ensemble_options.hpp>
#include <tracefold/ensemble/wrappers.hpp>

namespace tracefold {

/// Member `index` of `randomized_ensemble`, for training members on different machines.
/// `tree` is the prefix tree of `traces`. The same cost as `merge_states`.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] merge_result<dfa<Event, Index, Allocator>> randomized_member(
    const sample<Event, Index, Allocator>& traces, const prefix_tree& tree,
    const Evidence& evidence, const Selection& selection, const ensemble_options& options,
    std::size_t index) {
  const auto member =
      detail::train_member(tree, evidence, selection, options, index, {}, options.merging.control);
  return {detail::dfa_of(traces, tree, member.model), member.statistics, member.stopped};
}

/// Members with noisy scores and equal votes (Dumitru, "Adapting the EDSM Algorithm for Ensemble
/// Learning"). They train in parallel on one prefix tree, member i from (seed, i), so the thread
/// count does not change the result. Each classifies the sample without error. Takes O(members)
/// runs of `merge_states`.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] ensemble_result<dfa<Event, Index, Allocator>> randomized_ensemble(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const Selection& selection, const ensemble_options& options = {}) {
  const prefix_tree tree = detail::learnable_tree<Evidence>(traces, options.merging);
  return detail::ensemble_of(traces, tree, detail::randomize(tree, evidence, selection, options));
}

}  // namespace tracefold
