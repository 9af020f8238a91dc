#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/core/limits.hpp>
#include <tracefold/ensemble/detail/likelihood_search.hpp>
#include <tracefold/ensemble/detail/mealy_analogy.hpp>
#include <tracefold/ensemble/detail/mealy_prior.hpp>
#include <tracefold/ensemble/detail/search.hpp>
#include <tracefold/merge/output_evidence.hpp>

namespace tracefold::detail {

/// Repeats the merges behind `machine`, and lets analogy weigh in on each. That decides the
/// transitions whose few traces fit several targets. It gives nothing if that would take more
/// states.
inline std::optional<graph<>> settle_by_analogy(const reaction_tree& walks,
                                                const mealy_table& machine) {
  const mealy_analogy analogy(machine);
  hypothesis state(walks.tree, output_evidence(walks.reactions), best_score{heaviest_blue{}});
  workspace space = state.make_workspace();
  boost::unordered_flat_map<state_id, state_id> state_of{{root, 0}};  // By red node.
  std::vector<bool> is_reached(machine.state_count());
  is_reached[0] = true;
  while (!state.blues().empty()) {
    const state_id blue = state.blues().begin()->second;
    const state_id source = state_of.at(state.parent(blue));
    const event_id input = walks.tree.event(blue);
    const state_id target = machine.at(source, input).target;
    const bool is_new = target != no_id && !is_reached[target];

    const auto odds = analogy.target_odds(source, input, walks.reactions[blue]);
    merge_candidate best{no_id, blue, veto};
    for (const state_id red : std::span(state.reds()).first(is_new ? 0 : state.reds().size())) {
      const double score =
          state.attempt({red, blue}, space).score + std::log(odds[state_of.at(red)]);
      best = score > best.score ? merge_candidate{red, blue, score} : best;
    }
    if (is_new) {
      state_of[blue] = target;
      is_reached[target] = true;
    } else if (best.red == no_id) {
      return std::nullopt;
    }
    state.take({best.red, blue}, space);
  }
  return extract_graph(state);
}

/// The transitions of `machine` over reactions, with a guess wherever a state has not seen an
/// input.
inline graph_draft with_guesses(const mealy_table& machine) {
  const mealy_analogy analogy(machine);
  graph_draft draft{.states = machine.state_count(), .initial = {{0}}};
  for (state_id state = 0; state < machine.state_count(); ++state) {
    draft.accepting.push_back({state, machine.ends(state)});
    draft.initial[0].count += machine.ends(state);
    for (event_id input = 0; input < machine.input_count(); ++input) {
      mealy_table::cell step = machine.at(state, input);
      if (step.count == 0) {
        step.reaction = analogy.reaction(state, input);
        const std::vector<double> odds = analogy.target_odds(state, input, step.reaction);
        step.target = static_cast<state_id>(std::ranges::max_element(odds) - odds.begin());
      }
      draft.edges.push_back({state, step.reaction, step.target, step.count});
    }
  }
  return draft;
}

/// Analogy compares each transition with all others, so their number has a limit.
inline bool is_small_enough(const reaction_tree& walks, const graph<>& model) {
  return model.state_count() * walks.tree.event_count() <= max_mealy_transitions;
}

/// The Mealy machine of `walks`, over reactions.
template <class = void>
result<graph_draft> search_mealy(const reaction_tree& walks, search_options options) {
  constexpr std::uint64_t work_per_node = 400;
  constexpr std::uint64_t most_work = 4'000'000;
  // A deep state has few traces, so the merges that are in no doubt go first.
  constexpr best_score surest_first{
      .heaviest_first = true, .blues = 8, .reds = most_reds, .by_lead = true};
  constexpr double temperature = 1;
  constexpr double promotion_score = -3;
  options.log_posterior = [&](const graph<>& model) {
    return is_small_enough(walks, model) ? log_prior(mealy_table(walks, model)) : veto;
  };
  const local_search search(walks.tree, output_evidence(walks.reactions),
                            {surest_first, temperature, promotion_score}, 1, options);
  solution greedy = search.greedy().first;
  if (!is_small_enough(walks, greedy.model)) {
    return options.control.stop.stop_requested()
               ? cancelled("learning")
               : fault(errc::limit_exceeded,
                       "the Mealy machine would have " +
                           std::to_string(greedy.model.state_count()) + " states and " +
                           std::to_string(walks.tree.event_count()) +
                           " inputs, which is past the limit; its outputs may hold ids or times, "
                           "or depend on more than its inputs");
  }
  const mealy_table found(
      walks,
      search.race({std::move(greedy)}, std::min(work_per_node * walks.tree.size(), most_work))
          .model);
  const auto settled =
      options.control.stop.stop_requested() ? std::nullopt : settle_by_analogy(walks, found);
  return with_guesses(settled ? mealy_table(walks, *settled) : found);
}

}  // namespace tracefold::detail
