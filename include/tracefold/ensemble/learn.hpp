#pragma once

#include <optional>

#include <tracefold/detail/require.hpp>
#include <tracefold/ensemble/boosted.hpp>
#include <tracefold/ensemble/choose_method.hpp>
#include <tracefold/ensemble/detail/choose_and_run.hpp>
#include <tracefold/ensemble/detail/learn_tails.hpp>
#include <tracefold/ensemble/detail/policy_search.hpp>
#include <tracefold/ensemble/detail/review_labels.hpp>
#include <tracefold/ensemble/learn_options.hpp>
#include <tracefold/ensemble/randomized.hpp>
#include <tracefold/ensemble/suspects.hpp>
#include <tracefold/merge/alergia.hpp>
#include <tracefold/merge/bayes.hpp>
#include <tracefold/merge/label_evidence.hpp>
#include <tracefold/merge/overlap.hpp>

namespace tracefold {

/// Learns a model by the method that `options` names, or else picks one. `tree` is the prefix tree
/// of `traces`. Only boosting uses `validation`, which may be null. With any method but `ktails`,
/// every member classifies the sample without error, unless `wrong_labels` allows for some. The
/// errors are those of `check_learnable`. Takes a run of `merge_states` for each member; the
/// searches of `bayes` and `best` have budgets.
template <class Event, class Index, class Allocator>
[[nodiscard]] result<learn_result<dfa<Event, Index, Allocator>>> learn(
    const sample<Event, Index, Allocator>& traces, const prefix_tree& tree,
    const learn_options& options, const sample<Event, Index, Allocator>* validation = nullptr) {
  const merge_options& merging = options.run.merging;
  detail::require(tree.is_prefix_closed() == merging.prefix_closed,
                  "the tree must be prefix-closed exactly if the options are");
  if (uses_tails(options, tree.has(label::negative))) {
    return detail::learn_tails(traces, options);
  }
  const double share = options.wrong_labels.value_or(0);
  detail::require(share >= 0 && share < 0.5,
                  "the share of wrong labels must be from 0 to below 0.5");
  const detail::search_options search{0, options.run.seed, merging.threads, merging.control};
  // The labels are weighed as they were given, without those that prefixes take from good runs.
  const detail::label_review review =
      merging.prefix_closed && share != 0
          ? detail::review_labels(prefix_tree(traces), options, search)
          : detail::review_labels(tree, options, search);
  const bool needs_negatives = options.learner == method::edsm || options.learner == method::rpni;
  if (const auto fit = check_learnable(tree, needs_negatives, merging.keep_majority);
      !fit && (fit.error().code != errc::contradiction || (review.trusts_all() && share == 0))) {
    return detail::allowing_wrong_labels(fit.error());
  }
  std::optional<prefix_tree> pruned;
  if (!review.trusts_all()) {
    pruned = tree.without([&](state_id node) { return review.doubted[node]; });
  }
  const prefix_tree& trusted = pruned ? *pruned : tree;
  std::optional<detail::validation_set> checks;
  if (validation != nullptr) {
    checks.emplace(traces.log().events().sorted(), *validation);
  }
  const auto run = detail::choose_and_run(trusted, review, checks, options, search);
  learn_result<dfa<Event, Index, Allocator>> learnt{
      detail::ensemble_of(traces, trusted, run.trained).model, run.learner, run.choice,
      run.trained.stopped, run.trained.statistics};
  learnt.learnt_nothing = run.learnt_nothing;
  if (pruned || tree.first_contradiction()) {
    learnt.suspects = find_suspects(learnt.model, traces);
  }
  return learnt;
}

/// The same, building the prefix tree.
template <class Event, class Index, class Allocator>
[[nodiscard]] auto learn(const sample<Event, Index, Allocator>& traces,
                         const learn_options& options = {}) {
  return learn(traces, prefix_tree(traces, options.run.merging.prefix_closed), options);
}

/// Runs the searches of `learn` with an evidence policy of your own.
///
/// The method `automatic` improves on the greedy run with a short search, and `best` runs a long
/// one whose best models vote. Both undo some merges, decide them again, and keep what raises the
/// policy's `log_likelihood`, or else its summed evidence, less a cost for each state. With an
/// ensemble `kind`, there is no search. Any other method is an error.
template <class Event, class Index, class Allocator, evidence_policy Evidence>
[[nodiscard]] result<learn_result<dfa<Event, Index, Allocator>>> learn(
    const sample<Event, Index, Allocator>& traces, const Evidence& evidence,
    const learn_options& options = {}) {
  if (options.learner != method::automatic && options.learner != method::best) {
    return detail::fault(errc::invalid_option,
                         "with an evidence policy, the method must be automatic or best",
                         {"learner"});
  }
  const auto tree = detail::learnable_tree<Evidence>(traces, options.run.merging);
  if (!tree) {
    return tree.error();
  }
  const auto trained = detail::search_with(*tree, evidence, options);
  return learn_result<dfa<Event, Index, Allocator>>{
      detail::ensemble_of(traces, *tree, trained).model, options.learner, std::nullopt,
      trained.stopped};
}

}  // namespace tracefold
