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
/// of the positive traces. `check_learnable` is the precondition.
///
/// A step tries w blue states against r red ones, and a trial is linear in the blue state's tree.
template <class Event, class Index, class Allocator, evidence_policy Evidence,
          selection_policy Selection>
[[nodiscard]] merge_result<dfa<Event, Index, Allocator>> merge_states(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const Selection& selection, const merge_options& options = {}) {
  const prefix_tree tree = detail::learnable_tree<Evidence>(traces, options);
  const auto merged =
      detail::merge_tree(tree, evidence, selection, options.threads, options.control);
  return {detail::dfa_of(traces, tree, merged.model), merged.statistics, merged.stopped};
}

}  // namespace tracefold
