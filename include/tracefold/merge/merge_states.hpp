#pragma once

#include <tracefold/automata/dfa.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/core/parallel.hpp>
#include <tracefold/merge/detail/merge_tree.hpp>
#include <tracefold/traces/prefix_tree.hpp>
#include <tracefold/traces/sample.hpp>

namespace tracefold {

/// Red-blue state merging (Lang, Pearlmutter and Price, 1998). The model accepts every positive
/// trace and rejects every negative one, also when the run is stopped early. Its counts are those
/// of the positive traces. The errors are those of `check_learnable`.
///
/// Each step tries some blue states against the red ones, and a trial is linear in the number of
/// prefixes below its blue state.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] result<merge_result<dfa<Event, Index, Allocator>>> try_merge_states(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const Selection& selection, const merge_options& options = {}) {
  const auto tree = detail::learnable_tree<Evidence>(traces, options);
  if (!tree) {
    return tree.error();
  }
  const auto merged =
      detail::merge_tree(*tree, evidence, selection, options.threads, options.control);
  return merge_result<dfa<Event, Index, Allocator>>{detail::dfa_of(traces, *tree, merged.model),
                                                    merged.statistics, merged.stopped};
}

/// The same as `try_merge_states(...).value()`, for a sample that is known to be sound.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] merge_result<dfa<Event, Index, Allocator>> merge_states(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const Selection& selection, const merge_options& options = {}) {
  return try_merge_states(traces, evidence, selection, options).value();
}

}  // namespace tracefold
