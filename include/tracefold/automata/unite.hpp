#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/detail/aligned_pair.hpp>
#include <tracefold/automata/detail/union_graph.hpp>

namespace tracefold {

/// The two automata side by side, which accepts the traces that either accepts. The states of
/// `second` follow those of `first`. Events are matched by value. Takes O(n + m).
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] nfa_t<First> unite(const First& first, const Second& second) {
  const auto& source = as_nfa(first);
  const detail::aligned_pair<event_t<First>> both(source, as_nfa(second));
  return {both.events, detail::union_graph(both.first, both.second), source.get_allocator()};
}

}  // namespace tracefold
