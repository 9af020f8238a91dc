#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/ensemble/detail/run_learner.hpp>
#include <tracefold/ensemble/detail/search.hpp>
#include <tracefold/ensemble/detail/search_budgets.hpp>

namespace tracefold::detail {

/// The searches of `learn` for a user's evidence policy.
template <class Evidence>
committee search_with(const prefix_tree& tree, const Evidence& evidence,
                      const learn_options& options) {
  const best_score selection = options.selection.value_or(heaviest_blue{});
  if (options.kind != ensemble_kind::none) {
    return run_policy(tree, evidence, selection, std::nullopt, options);
  }
  constexpr double temperature = 1;     // Scores are taken as log odds.
  constexpr std::size_t long_race = 8;  // Runs that start side by side.
  constexpr std::size_t draws = 14;
  constexpr double majority = 0.5;
  const bool is_long = options.learner == method::best;
  const merge_options& merging = options.run.merging;
  const std::uint64_t work =
      is_long ? long_search_work(tree, options.effort) : quick_search_work(tree);
  evidence_defaults<Evidence> prepared(evidence);
  prepared.prepare(tree);
  const local_search search(tree, evidence, {selection, temperature, prepared.threshold()},
                            evidence_defaults<Evidence>::has_likelihood ? 0 : 1,
                            {work, options.run.seed, merging.threads, merging.control, true});
  std::vector<solution> starts(is_long ? long_race : 1);
  starts[0] = search.greedy().first;
  solution best = search.race(std::move(starts), is_long ? work - work / 5 : work);
  committee found = is_long ? search.vote_around(std::move(best), draws, work / 5, majority)
                            : committee{{std::move(best.model)}};
  found.stopped =
      merging.control.stop.stop_requested() ? stop_reason::cancelled : stop_reason::finished;
  return found;
}

}  // namespace tracefold::detail
