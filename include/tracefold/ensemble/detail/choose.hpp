#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <tracefold/ensemble/detail/boosting.hpp>
#include <tracefold/ensemble/detail/likelihood_search.hpp>
#include <tracefold/ensemble/detail/validation.hpp>
#include <tracefold/ensemble/learn_options.hpp>
#include <tracefold/merge/label_evidence.hpp>

namespace tracefold::detail {

/// Whether some busy prefixes have next events of their own. The test weighs "a tenth of them do"
/// against "all follow the overall frequencies", by marginal likelihood.
inline bool has_structure(const prefix_tree& tree) {
  constexpr std::uint32_t busy = 8;  // The visits that a prefix needs to say anything.
  constexpr double clear_gain = 5;   // In log odds: about 150 to 1.
  constexpr double share_with_own = 0.1;
  constexpr double largest_log_ratio = 100;  // Keeps `exp` finite.
  std::vector<double> overall(tree.event_count());
  double steps = 0;
  for (state_id node = 1; node < tree.size(); ++node) {
    overall[tree.event(node)] += tree.visits(node);
    steps += tree.visits(node);
  }
  double gain = 0;
  for (state_id node = 0; node < tree.size() && gain < 100 * clear_gain; ++node) {
    double seen = 0;
    double log_ratio = 0;
    for (state_id child = tree.first_child(node);
         tree.visits(node) >= busy && child < tree.first_child(node + 1); ++child) {
      const double share = overall[tree.event(child)] / steps;
      for (std::uint32_t repeat = 0; repeat < tree.visits(child); ++repeat) {
        log_ratio += std::log((share + repeat) / (1 + seen++) / share);
      }
    }
    gain += seen == 0 ? 0
                      : std::log(1 - share_with_own +
                                 share_with_own * std::exp(std::min(log_ratio, largest_log_ratio)));
  }
  return gain > clear_gain;
}

/// EDSM has to win by a standard error, since frequencies are the stronger signal where there is
/// one.
template <class = void>
choice_report choose_learner(const prefix_tree& tree, const search_options& options) {
  constexpr std::uint64_t few_traces = 10;
  // The variance of a mean of two shares is at most this, over the size of the smaller class.
  constexpr double largest_variance = 0.125;
  choice_report report;
  if (!tree.has(label::negative)) {
    return report;
  }
  report.traces_have_structure = has_structure(tree);
  report.prefers_edsm = !report.traces_have_structure;
  if (report.prefers_edsm) {
    return report;
  }
  const validation_set checks(tree, validation_share, options.seed);
  const prefix_tree rest = validation_set::rest_of(tree, validation_share, options.seed);
  const confusion bayes = checks.score(fit_prior(rest, heaviest_blue{}, 0, {}, options).best.model);
  if (std::min(bayes.positives(), bayes.negatives()) < 2) {
    // So few traces carry no frequencies either.
    report.prefers_edsm = bayes.total() < few_traces;
    return report;
  }
  report.bayes_bcr = bayes.bcr();
  report.held_out = bayes;
  const double margin = std::sqrt(
      largest_variance / static_cast<double>(std::min(bayes.positives(), bayes.negatives())));
  if (*report.bayes_bcr + margin < 1) {
    const confusion edsm = checks.score(
        merge_tree(rest, edsm_evidence{}, best_score{all_blues{}}, options.threads, options.control)
            .model);
    report.edsm_bcr = edsm.bcr();
    // The search is only worth its time here if one greedy run is not enough to win.
    if (*report.edsm_bcr > *report.bayes_bcr + margin) {
      report.held_out = checks.score(quick_likelihood_search(rest, heaviest_blue{}, options));
      report.bayes_bcr = report.held_out->bcr();
    }
    report.prefers_edsm = *report.edsm_bcr > *report.bayes_bcr + margin;
    report.held_out = report.prefers_edsm ? edsm : report.held_out;
  }
  return report;
}

}  // namespace tracefold::detail
