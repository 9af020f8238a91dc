#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <tracefold/automata/nfa.hpp>

namespace tracefold {

/// The transitions on the accepting paths that spell `trace`. If there are none, those on the paths
/// of its longest prefix that has any. Takes O(m) for each event at worst.
template <class Event, class Index, class Allocator, iterable Trace>
[[nodiscard]] std::vector<edge> paths_of(const nfa<Event, Index, Allocator>& model, Trace&& trace) {
  std::vector<state_id> states;
  for (const endpoint& start : model.structure().initial()) {
    states.push_back(start.state);
  }
  std::vector<edge> taken;
  std::vector<std::size_t> step_starts;
  bool is_whole = true;
  for (const auto& value : trace) {
    const event_id event = model.events().id_of(value);
    const std::size_t start = taken.size();
    for (const state_id state : states) {
      for (const auto& step : model.structure().arcs(state, event)) {
        taken.push_back({state, event, static_cast<state_id>(step.target), step.count});
      }
    }
    if (is_whole = taken.size() != start; !is_whole) {
      break;
    }
    step_starts.push_back(start);
    states.resize(taken.size() - start);
    std::transform(taken.data() + start, taken.data() + taken.size(), states.begin(),
                   std::mem_fn(&edge::target));
    detail::make_set(states);
  }
  const auto accepts = [&](state_id state) { return model.is_accepting(state); };
  if (is_whole && std::ranges::any_of(states, accepts)) {
    std::erase_if(states, std::not_fn(accepts));
  }
  std::vector<edge> kept;
  for (; !step_starts.empty(); step_starts.pop_back()) {
    std::vector<state_id> sources;
    for (; taken.size() > step_starts.back(); taken.pop_back()) {
      if (std::ranges::binary_search(states, taken.back().target)) {
        sources.push_back(kept.emplace_back(taken.back()).source);
      }
    }
    detail::make_set(sources);
    states = std::move(sources);
  }
  std::ranges::reverse(kept);
  return kept;
}

}  // namespace tracefold
