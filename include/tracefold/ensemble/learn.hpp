#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <tracefold/ensemble/boosted.hpp>
#include <tracefold/ensemble/choose.hpp>
#include <tracefold/ensemble/label_search.hpp>
#include <tracefold/ensemble/likelihood_search.hpp>
#include <tracefold/ensemble/randomized.hpp>
#include <tracefold/merge/alergia.hpp>
#include <tracefold/merge/bayes.hpp>
#include <tracefold/merge/label_evidence.hpp>
#include <tracefold/merge/overlap.hpp>

namespace tracefold {

/// The ready-made learners, for choosing one at run time.
enum class method : std::uint8_t {
  automatic,  ///< `edsm` or `bayes`, by validation on the sample.
  edsm,
  rpni,
  overlap,
  alergia,
  bayes,  ///< Marginal likelihood under a fitted prior, with a short search.
  best,   ///< As `automatic`, then a long search whose best models vote.
};

/// Whether `learn` trains one model, a `randomized_ensemble` or a `boosted_ensemble`.
enum class ensemble_kind : std::uint8_t { none, random, boost };

/// Which learner `learn` runs, and how.
struct learn_options {
  method learner = method::automatic;
  /// By default `all_blues` for `edsm` and `overlap`, and `heaviest_blue` for `alergia` and
  /// `bayes`.
  std::optional<best_score> selection{};
  ensemble_kind kind = ensemble_kind::none;
  /// Its seed and its merging options apply to every learner.
  ensemble_options run{};
  /// Multiplies the work that `best` may do. The result repeats for equal effort and seed.
  double effort = 1;
};

/// A model, and which learner made it.
template <class Dfa>
struct learn_result {
  ensemble<Dfa> model;  ///< Of one member, unless an ensemble or `best` was asked for.
  method learner;       ///< Never `automatic`.
  std::optional<choice_report> choice;
  stop_reason stopped = stop_reason::finished;
};

namespace detail {

template <class Evidence>
committee run_policy(const prefix_tree& tree, const Evidence& evidence, const best_score& selection,
                     const std::optional<validation_set>& checks, const learn_options& options) {
  if (options.kind == ensemble_kind::random) {
    return randomize(tree, evidence, selection, options.run);
  }
  if (options.kind == ensemble_kind::boost) {
    return boost(tree, checks, evidence, selection, options.run);
  }
  auto merged = merge_tree(tree, evidence, selection, options.run.merging.threads,
                           options.run.merging.control);
  return {{std::move(merged.model)}, {}, merged.stopped};
}

template <class = void>
committee run_learner(const prefix_tree& tree, method learner, bool prefers_edsm,
                      const std::optional<validation_set>& checks, const learn_options& options,
                      search_options search) {
  const auto selection_or = [&](const best_score& usual) {
    return options.selection.value_or(usual);
  };
  switch (learner) {
    case method::edsm:
      return run_policy(tree, edsm_evidence{}, selection_or(all_blues{}), checks, options);
    case method::rpni:
      return run_policy(tree, rpni_evidence{}, selection_or(first_blue{}), checks, options);
    case method::overlap:
      return run_policy(tree, overlap_evidence{}, selection_or(all_blues{}), checks, options);
    case method::alergia:
      return run_policy(tree, alergia_evidence{}, selection_or(heaviest_blue{}), checks, options);
    case method::best:
      search.work = static_cast<std::uint64_t>(options.effort *
                                               (2e8 + 2e3 * std::min(tree.size(), 500'000U)));
      return prefers_edsm ? full_label_search(tree, search) : full_likelihood_search(tree, search);
    default:
      if (options.kind != ensemble_kind::none) {
        return options.kind == ensemble_kind::random
                   ? randomize(tree, bayes_evidence{}, selection_or(heaviest_blue{}), options.run)
                   : boost(tree, checks, bayes_evidence{}, selection_or(heaviest_blue{}),
                           options.run);
      }
      return {{quick_likelihood_search(tree, selection_or(heaviest_blue{}), search)}};
  }
}

}  // namespace detail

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
