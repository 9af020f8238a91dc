#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <tracefold/automata/dfa.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/core/parallel.hpp>
#include <tracefold/merge/extract.hpp>
#include <tracefold/merge/greedy.hpp>
#include <tracefold/traces/prefix_tree.hpp>
#include <tracefold/traces/sample.hpp>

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

/// Why a learner would refuse `tree`, if it would. Linear.
inline result<> check_learnable(const prefix_tree& tree, bool needs_negatives, bool keep_majority) {
  if (const auto& clash = tree.first_contradiction(); clash && !keep_majority) {
    return error{"traces " + std::to_string(clash->first + 1) + " and " +
                 std::to_string(clash->second + 1) +
                 " of the sample are equal but have opposite labels"};
  }
  if (needs_negatives && !tree.has(label::negative)) {
    return error{
        "without negative traces this method would merge everything into one state; "
        "the methods that suit positive traces are ktails, bayes and alergia"};
  }
  return {};
}

namespace detail {

template <class Evidence, class Sample>
prefix_tree learnable_tree(const Sample& traces, const merge_options& options) {
  prefix_tree tree(traces);
  check_learnable(tree, evidence_defaults<Evidence>::needs_negatives, options.keep_majority)
      .value();
  return tree;
}

template <class Evidence, class Selection>
merge_result<graph<>> merge_tree(const prefix_tree& tree, const Evidence& evidence,
                                 const Selection& selection, std::size_t threads,
                                 const run_control& control) {
  hypothesis state(tree, evidence, selection);
  workspace space = state.make_workspace();
  const stop_reason stopped =
      greedy_merger(state, selection, space, thread_count(threads)).run(control);
  return {extract_graph(state),
          {tree.size(), state.merge_count(), state.total_evidence(), space.work},
          stopped};
}

/// A model of the sample's prefix tree, over the sample's events and allocator.
template <class Event, class Index, class Allocator>
dfa<Event, Index, Allocator> dfa_of(const sample<Event, Index, Allocator>& traces,
                                    const prefix_tree& tree, const graph<>& model) {
  return dfa<Event, Index, Allocator>(
      {traces.log().events().sorted(), with_counts(tree, model), traces.log().get_allocator()});
}

}  // namespace detail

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
