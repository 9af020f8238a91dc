#pragma once

#include <cstddef>
#include <utility>

#include <tracefold/automata/dfa.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/detail/parallel_for.hpp>
#include <tracefold/merge/check_learnable.hpp>
#include <tracefold/merge/detail/extract.hpp>
#include <tracefold/merge/detail/greedy.hpp>
#include <tracefold/merge/merge_options.hpp>
#include <tracefold/traces/prefix_tree.hpp>
#include <tracefold/traces/sample.hpp>

namespace tracefold::detail {

/// The prefix tree of `traces`, or why `Evidence` cannot learn from it.
template <class Evidence, class Sample>
result<prefix_tree> learnable_tree(const Sample& traces, const merge_options& options) {
  prefix_tree tree(traces, options.prefix_closed);
  const auto fit =
      check_learnable(tree, evidence_defaults<Evidence>::needs_negatives, options.keep_majority);
  return fit ? result<prefix_tree>(std::move(tree)) : fit.error();
}

template <class Evidence, class Selection>
merge_result<graph<>> merge_tree(const prefix_tree& tree, const Evidence& evidence,
                                 const Selection& selection, std::size_t threads,
                                 const run_control& control) {
  hypothesis state(tree, evidence, selection);
  workspace space = state.make_workspace();
  greedy_merger merger(state, selection, space, thread_count(threads));
  const stop_reason stopped = merger.run(control);
  return {extract_graph(state),
          {tree.size(), state.merge_count(), state.total_evidence(), space.work, merger.overrides(),
           merger.retired_reds()},
          stopped};
}

/// A model of the sample's prefix tree, over the sample's events and allocator.
template <class Event, class Index, class Allocator>
dfa<Event, Index, Allocator> dfa_of(const sample<Event, Index, Allocator>& traces,
                                    const prefix_tree& tree, const graph<>& model) {
  return dfa<Event, Index, Allocator>(
      {traces.log().events().sorted(), with_counts(tree, model), traces.log().get_allocator()});
}

}  // namespace tracefold::detail
