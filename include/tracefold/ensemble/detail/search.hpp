#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include <tracefold/detail/sorting.hpp>
#include <tracefold/ensemble/detail/committee.hpp>
#include <tracefold/ensemble/detail/repair.hpp>

namespace tracefold::detail {

/// A finished DFA and its log posterior, up to a constant. `veto` stands for not yet known.
struct solution {
  graph<> model;
  double fitness = veto;
};

struct search_options {
  /// In pairs of states folded, so that a result repeats.
  std::uint64_t work = 0;
  std::uint64_t seed = default_seed;
  std::size_t threads = 1;
  run_control control{};
  /// Whether the policy may veto a merge that an earlier model made, once other merges are undone.
  bool may_veto = false;
  /// The log posterior of a finished model, in place of the one that the policy's evidence gives.
  std::function<double(const graph<>&)> log_posterior{};
};

/// Large neighbourhood search over DFAs: undoes some of a model's merges, lets the greedy loop
/// decide them again with the rest in place, and keeps the result by the Metropolis rule.
class local_search {
 public:
  /// A hypothesis's log likelihood is its states' own, plus `evidence_scale` times its evidence.
  template <evidence_policy Evidence>
  local_search(const prefix_tree& tree, const Evidence& evidence,
               const sampled_selection& selection, double evidence_scale, search_options options)
      : unmerged_(tree, evidence, selection),
        selection_(selection),
        evidence_scale_(evidence_scale),
        options_(std::move(options)) {}

  /// The run without noise, and its work. If it is stopped, the model is merely consistent.
  [[nodiscard]] std::pair<solution, std::uint64_t> greedy() const {
    hypothesis state = unmerged_;
    workspace space = state.make_workspace();
    const bool finished =
        greedy_merger<best_score>(state, selection_, space).run(options_.control) ==
        stop_reason::finished;
    return {{extract_graph(state), finished ? fitness(state) : veto},
            space.work + state.tree().size()};
  }

  /// Improves `starts` side by side, and drops the worse half each round. An empty one begins
  /// with a noisy run. Races with different values of `heat` make different random choices.
  [[nodiscard]] solution race(std::vector<solution> starts, std::uint64_t work,
                              std::uint64_t heat = 0) const {
    const auto rounds = static_cast<std::size_t>(std::bit_width(starts.size()));
    for (std::size_t round = 0; round < rounds; ++round) {
      (void)options_.control.proceed({"searching", round, rounds});
      parallel_for(starts.size(), options_.threads, [&](std::size_t i) {
        wander(solution(starts[i]), work / rounds / starts.size(), heat << 32U | round << 16U | i,
               [&](const solution& found, double) {
                 if (found.fitness > starts[i].fitness) {
                   starts[i] = found;
                 }
               });
      });
      // A stopped run leaves some empty, and those must come last.
      tracefold::detail::sort_falling(starts, [](const solution& one) {
        return std::pair(one.fitness, one.model.state_count() != 0);
      });
      starts.resize((starts.size() + 1) / 2);
    }
    return std::move(starts.front());
  }

  /// Up to `count` draws from the posterior around `start`, which show where the data leaves doubt.
  [[nodiscard]] std::vector<solution> draws_around(const solution& start, std::size_t count,
                                                   std::uint64_t work) const {
    constexpr std::size_t chains = 2;
    std::array<std::vector<solution>, chains> drawn;
    parallel_for(chains, options_.threads, [&](std::size_t i) {
      wander(start, work / chains, no_id - i, [&](const solution& here, double spent) {
        if (static_cast<double>(drawn[i].size() + 1) <=
            spent * static_cast<double>(count) / chains) {
          drawn[i].push_back(here);
        }
      });
    });
    drawn[0].insert(drawn[0].end(), drawn[1].begin(), drawn[1].end());
    return std::move(drawn[0]);
  }

  /// The best model and its draws as voters. Equal models vote as one.
  [[nodiscard]] committee vote_around(solution best, std::size_t count, std::uint64_t work,
                                      double quorum) const {
    std::vector<solution> draws = draws_around(best, count, work);
    draws.push_back(std::move(best));
    tracefold::detail::sort_falling(draws, &solution::fitness);
    committee voters{{}, {{}, quorum}};
    for (solution& drawn : draws) {
      const auto same = std::ranges::find(voters.members, drawn.model);
      if (same == voters.members.end()) {
        voters.members.push_back(std::move(drawn.model));
        voters.rule.weights.push_back(1);
      } else {
        ++voters.rule.weights[static_cast<std::size_t>(same - voters.members.begin())];
      }
    }
    return voters;
  }

 private:
  static constexpr double state_cost = 2;                    // In the prior's log odds.
  static constexpr std::uint64_t least_overrun = 1'000'000;  // What one move may always spend.
  static constexpr std::uint64_t moves_per_node =
      4;  // A small sample gets no more moves than that.

  struct out_of_work {
    const workspace* space;
    std::uint64_t limit;
    const stop_signal* outer;
    [[nodiscard]] bool stop_requested() const {
      return space->work > limit || outer->stop_requested();
    }
  };

  /// The prior charges each state a little, and each merged transition the naming of its target.
  [[nodiscard]] double fitness(const hypothesis& state) const {
    if (options_.log_posterior) {
      return options_.log_posterior(extract_graph(state));
    }
    double log_likelihood = evidence_scale_ * state.total_evidence();
    for (const state_id red : state.reds()) {
      log_likelihood += state.nodes().likelihood(red);
    }
    const auto states = static_cast<double>(state.reds().size());
    return log_likelihood - static_cast<double>(state.merge_count()) * std::log(states) -
           state_cost * states;
  }

  /// Calls `visit(solution, share of the work spent)` after each move.
  void wander(solution here, std::uint64_t work, std::uint64_t stream,
              const std::function<void(const solution&, double)>& visit) const {
    random_stream random(derive_seed(options_.seed, stream));
    sampled_selection selection = selection_;
    hypothesis state = unmerged_;
    workspace space = state.make_workspace();
    // A small sample has few neighbours, and would spend its budget on the same ones.
    const std::uint64_t nodes = state.tree().size();
    const std::uint64_t least_per_move = nodes + work / (moves_per_node * nodes);
    // One move may run over the budget, but not without bound.
    const run_control bounded{
        out_of_work{&space, 2 * work + least_overrun, &options_.control.stop}};
    while (space.work < work && !options_.control.stop.stop_requested()) {
      state = unmerged_;
      selection.seed = random();
      if (here.model.state_count() != 0) {
        replay(state, space, here.model,
               here.fitness == veto ? damage(here.model) : damage(here.model, random),
               options_.may_veto);
      }
      if (greedy_merger(state, selection, space).run(bounded) == stop_reason::cancelled) {
        return;
      }
      if (const double found = fitness(state); found > here.fitness + std::log(random.fraction())) {
        here = {extract_graph(state), found};
      }
      space.work += least_per_move;
      visit(here, static_cast<double>(space.work) / static_cast<double>(work));
    }
  }

  hypothesis unmerged_;
  sampled_selection selection_;
  double evidence_scale_;
  search_options options_;
};

}  // namespace tracefold::detail
