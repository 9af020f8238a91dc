#pragma once

#include <tracefold/automata/detail/minimal_graph.hpp>
#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/automata/determinize.hpp>
#include <tracefold/automata/quotient.hpp>
#include <tracefold/automata/trim.hpp>

namespace tracefold {

/// The smallest DFA of the language, without a dead state, numbered breadth first.
/// A DFA takes O(m log n) and keeps its counts; anything else is determinized first.
template <automaton Automaton>
[[nodiscard]] result<dfa_t<Automaton>> minimize(const Automaton& model,
                                                const construction_options& options = {}) {
  const auto& source = as_nfa(model);
  return detail::to_dfa(source,
                        detail::minimal_graph(detail::trim_graph(source.structure()), options));
}

}  // namespace tracefold
