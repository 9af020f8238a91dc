#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/reachable.hpp>
#include <tracefold/automata/rename.hpp>
#include <tracefold/automata/reverse.hpp>

namespace tracefold {
namespace detail {

template <class Graph>
graph<> trim_graph(const Graph& structure) {
  reachable forwards(structure);
  const reachable backwards(reverse_graph(structure));
  if (forwards.is_all() && backwards.is_all()) {
    return as_plain(structure);
  }
  auto& number = forwards.number;
  state_id kept = 0;
  for (state_id state = 0; state < structure.state_count(); ++state) {
    number[state] = number[state] != no_id && backwards.number[state] != no_id ? kept++ : no_id;
  }
  return rename_states(structure, kept, [&](state_id state) { return number[state]; });
}

}  // namespace detail

/// Drops the states that lie on no accepting path. The rest keep their order. Takes O(n + m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> trim(const Automaton& model) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::trim_graph(source.structure()));
}

}  // namespace tracefold
