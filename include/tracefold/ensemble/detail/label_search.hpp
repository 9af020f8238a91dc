#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

#include <tracefold/ensemble/detail/beam.hpp>
#include <tracefold/ensemble/detail/committee.hpp>
#include <tracefold/ensemble/detail/search.hpp>
#include <tracefold/merge/label_evidence.hpp>

// Searches for the smallest DFA that agrees with the labels.
namespace tracefold::detail {

template <class = void>
committee full_label_search(const prefix_tree& tree, const search_options& options) {
  constexpr double temperature = 0.5;                 // In pairs of equal labels.
  constexpr std::size_t most_beam_nodes = 4'000'000;  // Over all members, which bounds the memory.
  constexpr std::size_t draws = 14;  // With the best model, an odd number of votes.
  constexpr double majority = 0.5;
  // Each beam gets a fifth of the budget, the race a half, and the draws a tenth.
  const std::uint64_t budget = options.work;
  const local_search search(tree, edsm_evidence{}, {all_blues{}, temperature}, std::numbers::ln2,
                            options);
  auto [greedy, greedy_work] = search.greedy();
  // A failed run has about three times the target's states, and a good one has as many.
  // So one beam aims at each case.
  const double found = greedy.model.state_count();
  const std::array guesses = {0.4 * found, 0.8 * found};
  // Measured: a member copies the tree at each decision, at a twentieth of a pair for each node,
  // and its trials cost a hundredth of those of the greedy run.
  const std::uint64_t work_per_member =
      1 + static_cast<std::uint64_t>(found) * tree.size() / 20 + greedy_work / 100;
  const std::size_t width =
      std::clamp<std::size_t>(budget / 5 / work_per_member, 1, 1 + most_beam_nodes / tree.size());
  std::vector<solution> starts(guesses.size());
  parallel_for(guesses.size(), options.threads, [&](std::size_t i) {
    const hypothesis unmerged(tree, edsm_evidence{}, best_score{heaviest_blue{}});
    starts[i].model = beam_search(unmerged, guesses[i])
                          .run(width, 2 * budget, {options.control.stop})
                          .value_or(graph<>());
  });
  starts.push_back(std::move(greedy));
  return search.vote_around(search.race(std::move(starts), budget / 2), draws, budget / 10,
                            majority);
}

}  // namespace tracefold::detail
