#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/ensemble/detail/boosting.hpp>
#include <tracefold/ensemble/detail/likelihood_search.hpp>
#include <tracefold/ensemble/detail/misfits.hpp>
#include <tracefold/merge/tolerant.hpp>

namespace tracefold::detail {

// Finds wrong labels where only the labels can be learnt from.

/// Looks for the small DFA that best explains the labels, of which `wrong_share` may be wrong.
class label_fitter {
 public:
  label_fitter(const prefix_tree& tree, double wrong_share, const search_options& options)
      : search_(tree, tolerant(wrong_share * caution),
                {heaviest_blue_of_few_reds(), temperature, no_evidence::threshold()}, 0, options),
        tree_(tree),
        wrong_share_(wrong_share) {}

  /// The greedy run may join two states that differ on few traces, and that is seldom repaired. So
  /// where it is cheap, a run that expects far fewer wrong labels competes with it.
  [[nodiscard]] solution first_model() const {
    constexpr std::uint64_t cheap = 200'000;
    auto [greedy, work] = search_.greedy();
    if (work > cheap) {
      return greedy;
    }
    solution wary{
        merge_tree(tree_, tolerant(wrong_share_ / 10), heaviest_blue_of_few_reds(), 1, {}).model};
    return search_.race({std::move(greedy), std::move(wary)}, 3 * cheap, no_id);
  }

  /// Repairs `start` for as long as that helps. While its misfits show that it is still wrong, a
  /// run from scratch competes with it.
  [[nodiscard]] graph<> improve(solution start) const {
    constexpr std::uint64_t most_rounds = 12;
    const std::uint64_t work = 100'000 + 12 * std::uint64_t{tree_.size()};
    for (std::uint64_t round = 0, idle = 0; round < most_rounds; ++round) {
      const double before = start.fitness;
      std::vector<solution> runners(idle > 1 ? 2 : 1);
      runners[0] = std::move(start);
      start = search_.race(runners, idle > 1 ? 4 * work : work, round);
      idle = start.fitness < before + 1 ? idle + 1 : 0;
      if (idle != 0 && !has_clustered_misfits(tree_, start.model)) {
        break;
      }
    }
    return std::move(start.model);
  }

 private:
  static constexpr double temperature = 1;  // In log likelihood.
  // A wrong merge is harder to repair than a missed one, so the search expects fewer wrong labels
  // than there are.
  static constexpr double caution = 0.5;

  local_search search_;
  const prefix_tree& tree_;
  double wrong_share_;
};

inline label_review review_of(const prefix_tree& tree, graph<> model) {
  std::vector<bool> misfits = find_misfits(tree, model);
  const double share = share_of_traces(tree, misfits);
  return {std::move(misfits), share, std::move(model)};
}

/// Whether `lenient` is clearly the better model on the traces of `tree` that `rest` lacks. One
/// that is far smaller needs less of a lead.
inline bool tolerance_pays(const prefix_tree& tree, const prefix_tree& rest, const graph<>& strict,
                           const graph<>& lenient) {
  const double clear_lead =
      2 * strict.state_count() > 3 * lenient.state_count() && describes_briefly(rest, lenient) ? 1
                                                                                               : 3;
  const std::vector<bool> strict_misfits = find_misfits(tree, strict);
  const std::vector<bool> lenient_misfits = find_misfits(tree, lenient);
  paired_mistakes mistakes;
  for (state_id node = 0; node < tree.size(); ++node) {
    if (rest.mark(node) == label::none) {
      mistakes.add(strict_misfits[node], lenient_misfits[node]);
    }
  }
  return mistakes.tolerant_lead() > clear_lead;
}

/// Without a `wrong_share`, labels are doubted only if that clearly pays on held-out traces.
template <class = void>
label_review review_by_labels(const prefix_tree& tree, std::optional<double> wrong_share,
                              const search_options& options) {
  if (wrong_share) {
    const label_fitter fitter(tree, *wrong_share, options);
    return review_of(tree, fitter.improve(fitter.first_model()));
  }
  const validation_set checks(tree, validation_share, options.seed);
  const prefix_tree rest = validation_set::rest_of(tree, validation_share, options.seed);
  const graph<> strict = merge_tree(rest, edsm_evidence{}, heaviest_blue_of_few_reds(),
                                    options.threads, options.control)
                             .model;
  constexpr double clean_accuracy = 0.99;  // One wrong label in 200 already brings it below this.
  if (const confusion verdicts = checks.score(strict); verdicts.accuracy() >= clean_accuracy) {
    return {.held_out = verdicts};
  }
  const label_fitter fitter(rest, usual_wrong_share, options);
  graph<> lenient = fitter.improve(fitter.first_model());
  const confusion held_out = checks.score(lenient);
  const double share = share_of_traces(rest, find_misfits(rest, lenient));
  if (share < least_wrong_share || !held_out.beats_chance() ||
      !tolerance_pays(tree, rest, strict, lenient)) {
    return {.held_out = held_out.beats_chance() ? held_out : checks.score(strict)};
  }
  constexpr double most_share = 0.4;
  label_review review = review_of(
      tree, label_fitter(tree, std::min(share, most_share), options).improve({std::move(lenient)}));
  review = review.wrong_share < least_wrong_share ? label_review{} : std::move(review);
  review.held_out = held_out;
  return review;
}

}  // namespace tracefold::detail
