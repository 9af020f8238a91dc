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
  detail::require(tree.is_prefix_closed() == options.merging.prefix_closed,
                  "the tree must be prefix-closed exactly if the options are");
  const auto member =
      detail::train_member(tree, evidence, selection, detail::with_noise(options, default_noise),
                           index, {}, options.merging.control);
  return {detail::dfa_of(traces, tree, member.model), member.statistics, member.stopped};
}

/// Trains members whose scores are shaken by noise, and gives them equal votes (Dumitru, "Adapting
/// the EDSM Algorithm for Ensemble Learning"). Member i depends only on the seed and on i, so the
/// thread count does not change the result. Each member classifies the sample without error. The
/// errors are those of `check_learnable`. Takes one run of `merge_states` for each member.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] result<ensemble_result<dfa<Event, Index, Allocator>>> try_randomized_ensemble(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const Selection& selection, const ensemble_options& options = {}) {
  const auto tree = detail::learnable_tree<Evidence>(traces, options.merging);
  if (!tree) {
    return tree.error();
  }
  return detail::ensemble_of(traces, *tree, detail::randomize(*tree, evidence, selection, options));
}

/// The same as `try_randomized_ensemble(...).value()`, for a sample that is known to be sound.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] ensemble_result<dfa<Event, Index, Allocator>> randomized_ensemble(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const Selection& selection, const ensemble_options& options = {}) {
  return try_randomized_ensemble(traces, evidence, selection, options).value();
}

}  // namespace tracefold
