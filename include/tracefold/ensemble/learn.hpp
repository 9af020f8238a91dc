#pragma once

#include <optional>

#include <tracefold/ensemble/boosted.hpp>
#include <tracefold/ensemble/detail/choose.hpp>
#include <tracefold/ensemble/detail/run_learner.hpp>
#include <tracefold/ensemble/learn_options.hpp>
#include <tracefold/ensemble/randomized.hpp>
#include <tracefold/merge/alergia.hpp>
#include <tracefold/merge/bayes.hpp>
#include <tracefold/merge/label_evidence.hpp>
#include <tracefold/merge/overlap.hpp>

namespace tracefold {

/// Learns from `traces`, whose prefix tree is `tree`, or says why it cannot. Every member
/// classifies the sample without error. Only boosting uses `validation`, which may be null. Takes
/// O(members) runs of `merge_states`; the searches of `bayes` and `best` have budgets.
template <class Event, class Index, class Allocator>
[[nodiscard]] result<learn_result<dfa<Event, Index, Allocator>>> learn(
    const sample<Event, Index, Allocator>& traces, const prefix_tree& tree,
    const learn_options& options, const sample<Event, Index, Allocator>* validation = nullptr) {
  const merge_options& merging = options.run.merging;
  const bool needs_negatives = options.learner == method::edsm || options.learner == method::rpni;
  if (const auto fit = check_learnable(tree, needs_negatives, merging.keep_majority); !fit) {
    return fit.error();
  }
  const detail::search_options search{0, options.run.seed, merging.threads, merging.control};
  std::optional<choice_report> choice;
  method learner = options.learner;
  if (learner == method::automatic || learner == method::best) {
    choice = detail::choose_learner(tree, search);
  }
  if (learner == method::automatic) {
    learner = choice->prefers_edsm ? method::edsm : method::bayes;
  }
  std::optional<detail::validation_set> checks;
  if (validation != nullptr) {
    checks.emplace(traces.log().events().sorted(), *validation);
  }
  const auto trained =
      detail::run_learner(tree, learner, choice && choice->prefers_edsm, checks, options, search);
  const bool searched = learner == method::best || learner == method::bayes;
  return learn_result<dfa<Event, Index, Allocator>>{
      detail::ensemble_of(traces, tree, trained).model, learner, choice,
      searched && merging.control.stop.stop_requested() ? stop_reason::cancelled : trained.stopped};
}

/// The same, building the prefix tree.
template <class Event, class Index, class Allocator>
[[nodiscard]] auto learn(const sample<Event, Index, Allocator>& traces,
                         const learn_options& options = {}) {
  return learn(traces, prefix_tree(traces), options);
}

}  // namespace tracefold
