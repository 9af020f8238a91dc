#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/detail/trim_graph.hpp>

namespace tracefold {

/// The automaton that also accepts every prefix of an accepted trace: it is trimmed, and all of its
/// states accept. The counts stay, so a state in which no trace ended has the count 0. Takes O(n +
/// m).
template <automaton Automaton>
[[nodiscard]] nfa_t<Automaton> prefix_closure(const Automaton& model) {
  const auto& source = as_nfa(model);
  graph_draft draft = detail::trim_graph(source.structure()).draft();
  for (state_id state = 0; state < draft.states; ++state) {
    draft.accepting.push_back({state});
  }
  return source.rebuilt(draft);
}

}  // namespace tracefold
