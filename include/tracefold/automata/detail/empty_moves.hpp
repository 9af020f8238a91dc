#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/automata/graph.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold::detail {

/// A transition that takes no event.
struct empty_move {
  state_id source;
  state_id target;
};

/// A graph of the same language as `structure` with `moves`, without empty moves and trimmed. Each
/// state takes over what its empty moves lead to, which can be quadratic, so the work has a limit.
inline result<graph<>> without_empty_moves(const graph<>& structure,
                                           std::span<const empty_move> moves) {
  const std::size_t most_steps = 50'000'000 + 10 * (structure.size() + moves.size());
  const graph<> silent(structure.state_count(), {}, {}, [&](auto visit) {
    for (const empty_move& move : moves) {
      visit({move.source, 0, move.target});
    }
  });
  // Only a state in which a trace can start, or that an event enters, is needed afterwards.
  std::vector<bool> is_entered(structure.state_count());
  structure.for_each_edge([&](const edge& step) { is_entered[step.target] = true; });
  graph_draft draft{
      structure.state_count(), {}, {structure.initial().begin(), structure.initial().end()}};
  std::vector<state_id> reached_from(structure.state_count(), no_id);
  std::size_t steps = 0;
  for (state_id state = 0; state < structure.state_count(); ++state) {
    std::vector<state_id> waiting(is_entered[state] || structure.is_initial(state) ? 1 : 0, state);
    while (!waiting.empty()) {
      const state_id next = waiting.back();
      waiting.pop_back();
      if (std::exchange(reached_from[next], state) == state) {
        continue;
      }
      if ((steps += 1 + silent.arcs(next).size() + structure.arcs(next).size()) > most_steps) {
        return fault(errc::limit_exceeded,
                     "removing the empty moves takes more than the limit of " +
                         std::to_string(most_steps) + " steps");
      }
      if (structure.is_accepting(next)) {
        draft.accepting.push_back({state});
      }
      for (const auto& step : structure.arcs(next)) {
        draft.edges.push_back({state, step.event, step.target});
      }
      for (const auto& step : silent.arcs(next)) {
        waiting.push_back(step.target);
      }
    }
  }
  return trim_graph(graph<>(draft));
}

}  // namespace tracefold::detail
