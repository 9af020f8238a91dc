#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/detail/parallel_for.hpp>
#include <tracefold/infer/detail/calibrate.hpp>
#include <tracefold/infer/detail/candidates.hpp>
#include <tracefold/stats/mine_rules.hpp>

namespace tracefold::detail {

/// The outcome of comparing the candidates on one log.
struct chosen_model {
  model_choice<event_id> choice{};
  graph<> merged{};  ///< The model of the whole log, if the choice merges states.
  held_out_scores normal{};
};

/// What a candidate costs. One of twice the size has to be 2% less surprised, and 15% once it is
/// too large to read.
inline double cost_of(const candidate_figures& figures) {
  constexpr double readable = 300;
  const auto size = static_cast<double>(figures.transitions + 1);
  return (figures.surprise + 0.1) * std::pow(size, 0.03) *
         std::pow(std::max(1.0, size / readable), 0.2);
}

/// The place of the best candidate. The limit on rejections comes before the cost.
inline std::pair<std::size_t, choice_reason> best_candidate(std::span<const candidate> all,
                                                            count_type held_out) {
  constexpr double most_rejected = 0.015;
  const auto traces = static_cast<double>(held_out);
  // With a standard error on top, since the held-out traces may have been lucky.
  const auto rejected = [traces](const candidate& one) {
    return one.figures.rejected + std::sqrt(one.figures.rejected / traces) +
           (one.figures.rejected > 0 ? 1 / traces : 0);
  };
  const double fewest = rejected(*std::ranges::min_element(all, {}, rejected));
  const double limit = std::max(most_rejected, 1.1 * fewest);
  const auto best = std::ranges::min_element(all, {}, [&](const candidate& one) {
    return std::pair(rejected(one) > limit, cost_of(one.figures));
  });
  return {static_cast<std::size_t>(best - all.begin()),
          fewest > most_rejected ? choice_reason::fewest_rejections : choice_reason::best_for_size};
}

/// Compares candidates on a fifth of `traces`. If those are only a sample, `whole` has the tails of
/// the whole log, and only its models compete. `profile` has the steps and the size of the whole
/// log.
template <class = void>
chosen_model choose_model(const id_variants& traces, const tail_table<event_id>* whole,
                          log_profile<event_id> profile, const infer_options& options) {
  constexpr count_type least_traces = 25;
  constexpr std::size_t highest_k = 3;
  constexpr std::uint64_t most_transitions =
      1500;  // A larger model is not worth the search of `bayes`.
  chosen_model chosen;
  if (traces.total() < least_traces) {
    return chosen;
  }
  const split_variants split = hold_out(traces, 5, options.seed);
  const bool tries_merging =
      whole == nullptr && merges_within(prefix_tree(split.training), most_transitions);
  std::vector<candidate> all;
  candidate merging;
  merging.settings.merges = true;
  const std::array<std::function<void()>, 4> jobs = {
      [&] { chosen.merged = tries_merging ? merged_model(traces, options) : graph<>(); },
      [&] { merging.model = tries_merging ? merged_model(split.training, options) : graph<>(); },
      [&] {
        all = whole != nullptr ? tails_candidates(*whole)
                               : tails_candidates(counted_tails(split.training, highest_k));
      },
      [&] { profile.rules = mine_rules(split.training); }};
  (void)options.control.proceed({"trying models", 0, 2});
  parallel_for(jobs.size(), options.threads, [&](std::size_t i) { jobs[i](); });
  if (tries_merging) {
    all.push_back(std::move(merging));
  }
  (void)options.control.proceed({"trying models", 1, 2});
  parallel_for(all.size(), options.threads, [&](std::size_t i) {
    candidate_figures& figures = all[i].figures = figures_on(all[i].model, split.held_out);
    // The models of the whole log have seen the sample.
    figures.rejected = whole != nullptr ? lone_share(all[i].model) : figures.rejected;
  });
  const auto [place, reason] = best_candidate(all, split.held_out.total());
  chosen.choice = {all[place].settings, reason, all[place].figures, all.size()};
  chosen.normal = calibrate(all[place].model, std::move(profile), split.held_out);
  return chosen;
}

}  // namespace tracefold::detail
