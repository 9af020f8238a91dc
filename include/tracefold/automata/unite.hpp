#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tracefold/automata/aligned_pair.hpp>

namespace tracefold {
namespace detail {

inline graph<> union_graph(const graph<>& first, const graph<>& second) {
  const state_id shift = first.state_count();
  const auto joined = [shift](std::span<const endpoint> own, std::span<const endpoint> others) {
    std::vector<endpoint> all(own.begin(), own.end());
    for (const endpoint& point : others) {
      all.push_back({point.state + shift, point.count});
    }
    return all;
  };
  return {std::size_t{shift} + second.state_count(), joined(first.initial(), second.initial()),
          joined(first.accepting(), second.accepting()), [&](auto visit) {
            first.for_each_edge(visit);
            second.for_each_edge([&](const edge& step) {
              visit({step.source + shift, step.event, step.target + shift, step.count});
            });
          }};
}

}  // namespace detail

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
