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
  const std::uint64_t budget = options.work;
  const local_search search(tree, edsm_evidence{}, {all_blues{}, 0.5}, std::numbers::ln2, options);
  auto [greedy, greedy_work] = search.greedy();
  // A failed run has about three times the target's states, and a good one has as many.
  const double found = greedy.model.state_count();
  const std::array guesses = {0.4 * found, 0.8 * found};
  const std::uint64_t work_per_member =
      1 + static_cast<std::uint64_t>(found) * tree.size() / 20 + greedy_work / 100;
  const std::size_t width =
      std::clamp<std::size_t>(budget / 5 / work_per_member, 1, 1 + 4'000'000 / tree.size());
  std::vector<solution> starts(guesses.size());
  parallel_for(guesses.size(), options.threads, [&](std::size_t i) {
    const hypothesis unmerged(tree, edsm_evidence{}, best_score{heaviest_blue{}});
    starts[i].model = beam_search(unmerged, guesses[i])
                          .run(width, 2 * budget, {options.control.stop})
                          .value_or(graph<>());
  });
  starts.push_back(std::move(greedy));
  return search.vote_around(search.race(std::move(starts), budget / 2), 14, budget / 10, 0.5);
}

}  // namespace tracefold::detail
