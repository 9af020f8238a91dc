#pragma once

#include <utility>

#include <tracefold/automata/automaton_traits.hpp>

namespace tracefold {
namespace detail {

inline graph_draft union_draft(graph_draft first, graph_draft second) {
  const std::size_t states = first.states + second.states;
  require_room<state_id>(states, "states");
  const auto shift = static_cast<state_id>(first.states);
  second =
      rename_states(std::move(second), states, [shift](state_id state) { return state + shift; });
  const auto append = [](auto& to, const auto& from) {
    to.insert(to.end(), from.begin(), from.end());
  };
  append(first.edges, second.edges);
  append(first.initial, second.initial);
  append(first.accepting, second.accepting);
  first.states = states;
  return first;
}

}  // namespace detail

/// The two automata side by side, which accepts the traces that either accepts. The states of
/// `second` follow those of `first`. Events are matched by value. Takes O(n + m log m).
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] nfa_t<First> unite(const First& first, const Second& second) {
  const auto& source = as_nfa(first);
  detail::aligned_pair<event_t<First>> both(source, as_nfa(second));
  return {both.events, detail::union_draft(std::move(both.first), std::move(both.second)),
          source.get_allocator()};
}

}  // namespace tracefold
