#pragma once

#include <cstddef>
#include <vector>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/reverse.hpp>

namespace tracefold {
namespace detail {

/// Each state's place in a breadth-first search from the initial states, or `no_id`.
template <class Graph>
std::vector<state_id> breadth_first_numbers(const Graph& structure) {
  std::vector<state_id> number(structure.state_count(), no_id);
  std::vector<state_id> queue;
  const auto reach = [&](state_id state) {
    if (number[state] == no_id) {
      number[state] = static_cast<state_id>(queue.size());
      queue.push_back(state);
    }
  };
  for (const endpoint& start : structure.initial()) {
    reach(start.state);
  }
  for (std::size_t head = 0; head != queue.size();) {
    for (const auto& step : structure.arcs(queue[head++])) {
      reach(static_cast<state_id>(step.target));
    }
  }
  return number;
}

template <class Graph>
graph_draft trim_draft(const Graph& structure) {
  auto number = breadth_first_numbers(structure);
  const auto backwards = breadth_first_numbers(reverse_graph(structure));
  state_id kept = 0;
  for (state_id state = 0; state < structure.state_count(); ++state) {
    number[state] = number[state] != no_id && backwards[state] != no_id ? kept++ : no_id;
  }
  return rename_states(structure.draft(), kept, [&](state_id state) { return number[state]; });
}

}  // namespace detail

/// Drops the states that lie on no accepting path. The rest keep their order. Takes O(n + m log m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> trim(const Automaton& model) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::trim_draft(source.structure()));
}

}  // namespace tracefold
