#pragma once

#include <array>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/trim.hpp>
#include <tracefold/core/sequence_set.hpp>

namespace tracefold {
namespace detail {

inline graph_draft product_draft(const graph<>& first, const graph<>& second) {
  sequence_set pairs;
  const auto number = [&](state_id left, state_id right) {
    return pairs.intern(std::array{left, right}).first;
  };
  graph_draft draft;
  for (const endpoint& left : first.initial()) {
    for (const endpoint& right : second.initial()) {
      draft.initial.push_back({number(left.state, right.state)});
    }
  }
  for (state_id state = 0; state < pairs.size(); ++state) {
    const state_id left = pairs[state][0];
    const state_id right = pairs[state][1];
    if (first.is_accepting(left) && second.is_accepting(right)) {
      draft.accepting.push_back({state});
    }
    for (const auto& step : first.arcs(left)) {
      for (const auto& partner : second.arcs(right, step.event)) {
        draft.edges.push_back({state, step.event, number(step.target, partner.target)});
      }
    }
  }
  draft.states = pairs.size();
  return draft;
}

}  // namespace detail

/// The trimmed product, which accepts the traces that both accept. Events are matched by value.
/// Counts are lost. Only reachable pairs are built: at most O(m1 * m2).
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] nfa_t<First> intersect(const First& first, const Second& second) {
  const auto& source = as_nfa(first);
  const detail::aligned_pair<event_t<First>> both(source, as_nfa(second));
  const graph<> product(detail::product_draft(graph<>(both.first), graph<>(both.second)));
  return {both.events, detail::trim_draft(product), source.get_allocator()};
}

}  // namespace tracefold
