#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/ensemble/detail/label_search.hpp>
#include <tracefold/ensemble/detail/search.hpp>
#include <tracefold/ensemble/detail/search_budgets.hpp>
#include <tracefold/merge/support.hpp>

// Searches for the DFA whose walks best explain the positive traces.
namespace tracefold::detail {

/// Past this many states, the data is too thin for more candidates to be worth their time.
inline constexpr std::size_t most_reds = 1024;

inline best_score heaviest_blue_of_few_reds() {
  return {.heaviest_first = true, .reds = most_reds};
}

/// Whether a greedy run ends within this many steps, of which each decides one transition.
template <class = void>
bool merges_within(const prefix_tree& tree, std::uint64_t most_steps) {
  struct step_limit {
    const std::uint64_t* steps;
    std::uint64_t most;
    [[nodiscard]] bool stop_requested() const { return *steps > most; }
  };
  std::uint64_t steps = 0;
  const run_control bounded{step_limit{&steps, most_steps},
                            [&](const progress& now) { steps = now.done; }};
  return merge_tree(tree, support_evidence(0.5), heaviest_blue_of_few_reds(), 1, bounded).stopped ==
         stop_reason::finished;
}

/// A search under one prior, and the best model that it has found.
struct fitted_search {
  local_search search;
  solution best;
};

/// Tries each prior from the greedy run and from `starts`, with its share of `work`, and keeps the
/// one with the higher posterior. A model with wrong merges looks uneven too, so the uneven prior
/// has to win clearly.
template <class = void>
fitted_search fit_prior(const prefix_tree& tree, best_score selection, std::uint64_t work,
                        const std::vector<solution>& starts, const search_options& options) {
  selection.reds = most_reds;
  constexpr double temperature = 2;  // In log likelihood.
  const sampled_selection sampled{selection, temperature, support_evidence::threshold()};
  constexpr std::array evennesses = {5.0, 0.5};  // Walks that choose evenly, and real logs.
  constexpr double clear_share = 0.98;           // Of a log posterior, which is below 0.
  std::optional<fitted_search> fitted;
  for (const double evenness : evennesses) {
    local_search search(tree, support_evidence(evenness), sampled, 0, options);
    auto [found, greedy_work] = search.greedy();
    const bool affordable = greedy_work < options.work / 2;
    if (affordable && work != 0) {
      std::vector<solution> runners = starts;
      runners.push_back(std::move(found));
      found = search.race(std::move(runners), work / evennesses.size());
    }
    if (!fitted || found.fitness > clear_share * fitted->best.fitness) {
      fitted.emplace(fitted_search{std::move(search), std::move(found)});
    }
    if (!affordable) {
      break;
    }
  }
  return std::move(*fitted);
}

/// With few events, states look alike to the positive traces, and the labels give a better start.
inline bool labels_help(const prefix_tree& tree) {
  constexpr std::size_t few_events = 8;
  return tree.event_count() <= few_events && tree.has(label::negative);
}

/// One model, after a search that costs about a hundred greedy runs.
template <class = void>
graph<> quick_likelihood_search(const prefix_tree& tree, const best_score& selection,
                                search_options options) {
  constexpr state_id most_nodes_for_edsm =
      100'000;  // Beyond, that start would outweigh the search.
  options.work = quick_search_work(tree);
  std::vector<solution> starts(1);
  if (labels_help(tree) && tree.size() < most_nodes_for_edsm) {
    starts.push_back(
        {merge_tree(tree, edsm_evidence{}, best_score{all_blues{}}, 1, options.control).model});
  }
  auto [search, best] = fit_prior(tree, selection, options.work / 2, starts, options);
  return best.model.state_count() > most_reds
             ? best.model
             : search.race({std::move(best)}, options.work / 2).model;
}

/// The best model found, with draws from the posterior around it. A trace that a good share of
/// them accept is more likely a rare walk than a near miss, so the quorum is below a half.
template <class = void>
committee full_likelihood_search(const prefix_tree& tree, const search_options& options) {
  constexpr std::size_t runners = 15;  // Four rounds of halving leave one.
  constexpr std::size_t draws = 24;
  constexpr double quorum = 0.2;
  const std::uint64_t tenth = options.work / 10;
  std::vector<solution> starts(2);
  if (labels_help(tree)) {
    search_options shorter = options;
    shorter.work = 5 * tenth;
    starts.push_back({full_label_search(tree, shorter).members.front()});
  }
  auto [search, best] = fit_prior(tree, heaviest_blue{}, 2 * tenth, starts, options);
  starts.push_back(std::move(best));
  starts.resize(runners);
  return search.vote_around(search.race(std::move(starts), 6 * tenth), draws, 2 * tenth, quorum);
}

}  // namespace tracefold::detail
