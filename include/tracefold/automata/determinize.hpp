#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/construction.hpp>
#include <tracefold/automata/detail/determinize_graph.hpp>
#include <tracefold/automata/dfa.hpp>
#include <tracefold/core/error.hpp>

namespace tracefold {

/// A DFA of the same language, by the subset construction, or an error at the limit.
/// Counts are lost. The result can have 2^n states.
template <automaton Automaton>
[[nodiscard]] result<dfa_t<Automaton>> determinize(const Automaton& model,
                                                   const construction_options& options = {}) {
  const auto& source = as_nfa(model);
  return detail::to_dfa(source, detail::determinize_graph(source.structure(), options));
}

}  // namespace tracefold
