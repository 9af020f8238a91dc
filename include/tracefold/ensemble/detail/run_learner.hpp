#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include <tracefold/ensemble/detail/boosting.hpp>
#include <tracefold/ensemble/detail/committee.hpp>
#include <tracefold/ensemble/detail/label_search.hpp>
#include <tracefold/ensemble/detail/likelihood_search.hpp>
#include <tracefold/ensemble/detail/randomize.hpp>
#include <tracefold/ensemble/learn_options.hpp>
#include <tracefold/merge/alergia.hpp>
#include <tracefold/merge/bayes.hpp>
#include <tracefold/merge/label_evidence.hpp>
#include <tracefold/merge/overlap.hpp>

namespace tracefold::detail {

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
  return {{std::move(merged.model)}, {}, merged.stopped, merged.statistics};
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
      search.work = long_search_work(tree, options.effort);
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

}  // namespace tracefold::detail
