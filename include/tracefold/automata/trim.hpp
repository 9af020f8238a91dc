#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/automata/reverse.hpp>

namespace tracefold {

/// Drops the states that lie on no accepting path. The rest keep their order. Takes O(n + m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> trim(const Automaton& model) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::trim_graph(source.structure()));
}

}  // namespace tracefold
