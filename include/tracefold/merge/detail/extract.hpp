#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <tracefold/automata/graph.hpp>
#include <tracefold/merge/detail/hypothesis.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

/// The DFA of a hypothesis, finished or not, numbered breadth first and without counts.
inline graph<> extract_graph(const hypothesis& state) {
  std::vector<state_id> number(state.tree().size(), no_id);
  std::vector<state_id> queue{root};
  number[root] = 0;
  graph_draft draft{.initial = {{0}}};
  edge_list edges;
  for (state_id source = 0; source < queue.size(); ++source) {
    state.nodes().list_edges(queue[source], edges);
    std::erase_if(edges, [&](const auto& out) { return state.weight(out.second) == 0; });
    std::ranges::sort(edges);
    for (const auto& [event, target] : edges) {
      if (number[target] == no_id) {
        number[target] = static_cast<state_id>(queue.size());
        queue.push_back(target);
      }
      draft.edges.push_back({source, event, number[target]});
    }
    if (state.nodes().mark(queue[source]) == label::positive) {
      draft.accepting.push_back({source});
    }
  }
  draft.states = queue.size();
  return graph<>(draft);
}

/// The state of `model`, a DFA, after each prefix of `tree`, or `no_id` where it has none.
/// Calls `on_step(node, arc)` with the place in `model.arcs()` of each transition taken.
template <class OnStep>
std::vector<state_id> run_tree(const prefix_tree& tree, const graph<>& model, OnStep on_step) {
  std::vector<state_id> states(tree.size(), no_id);
  states[root] = 0;
  for (state_id node = 0; node < tree.size(); ++node) {
    for (state_id child = tree.first_child(node);
         states[node] != no_id && child < tree.first_child(node + 1); ++child) {
      const auto step = model.arcs(states[node], tree.event(child));
      if (!step.empty()) {
        states[child] = step[0].target;
        on_step(child, static_cast<std::size_t>(step.data() - model.arcs().data()));
      }
    }
  }
  return states;
}

/// The parts of `model`, with how often the positive traces of `tree` take each.
inline graph_draft with_counts(const prefix_tree& tree, const graph<>& model) {
  graph_draft draft = model.draft();
  const auto states = run_tree(tree, model, [&](state_id node, std::size_t arc) {
    draft.edges[arc].count += tree.positives(node);
  });
  draft.initial.front().count = tree.positives(root);
  std::vector<count_type> ends(draft.states);
  for (state_id node = 0; node < tree.size(); ++node) {
    if (states[node] != no_id && tree.mark(node) == label::positive) {
      ends[states[node]] += tree[node].positive_ends;
    }
  }
  for (endpoint& point : draft.accepting) {
    point.count = ends[point.state];
  }
  return draft;
}

}  // namespace tracefold::detail
