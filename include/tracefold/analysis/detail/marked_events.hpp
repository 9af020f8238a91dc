#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tracefold/automata/graph_draft.hpp>
#include <tracefold/core/ids.hpp>

namespace tracefold::detail {

/// Two copies of an automaton, before and after one of the `marked` events, where only the second
/// accepts.
template <class Graph>
graph_draft through_draft(const Graph& structure, const std::vector<bool>& marked) {
  const state_id after = structure.state_count();
  graph_draft draft = structure.draft();
  draft.states = 2 * std::size_t{after};
  structure.for_each_edge([&](const edge& step) {
    draft.edges.push_back({step.source + after, step.event, step.target + after, step.count});
  });
  for (edge& step : std::span(draft.edges).first(structure.transition_count())) {
    step.target += marked[step.event] ? after : 0;
  }
  for (endpoint& point : draft.accepting) {
    point.state += after;
  }
  return draft;
}

template <class Alphabet, class Events>
std::vector<bool> marks_of(const Alphabet& events, const Events& chosen) {
  std::vector<bool> marked(events.size());
  for (const auto& value : chosen) {
    if (const auto id = events.find(value)) {
      marked[*id] = true;
    }
  }
  return marked;
}

}  // namespace tracefold::detail
