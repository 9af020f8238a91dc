#pragma once

#include <cstddef>
#include <span>

#include <tracefold/automata/detail/construction_halt.hpp>
#include <tracefold/automata/graph.hpp>

namespace tracefold::detail {

/// The complete DFA that accepts what `dfa` rejects, over this many events. A new last state takes
/// the missing transitions.
inline result<graph<>> complement_graph(const graph<>& dfa, std::size_t events,
                                        const construction_options& options) {
  constexpr std::size_t steps_per_transition = 10;  // So that the limit bounds the memory too.
  const state_id sink = dfa.state_count();
  if (auto halt = construction_halt(options, "complementing", 0, sink,
                                    steps_per_transition * sink * events)) {
    return *halt;
  }
  graph_draft draft{.states = std::size_t{sink} + 1,
                    .initial = {{dfa.initial().empty() ? sink : dfa.initial()[0].state}}};
  for (state_id state = 0; state <= sink; ++state) {
    if (state == sink || !dfa.is_accepting(state)) {
      draft.accepting.push_back({state});
    }
    for (event_id event = 0; event < events; ++event) {
      const auto step = state == sink ? std::span<const graph<>::arc>() : dfa.arcs(state, event);
      draft.edges.push_back({state, event, step.empty() ? sink : step[0].target});
    }
  }
  return graph<>(draft);
}

}  // namespace tracefold::detail
