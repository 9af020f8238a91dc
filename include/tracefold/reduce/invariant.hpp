#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/detail/partition_of.hpp>
#include <tracefold/automata/detail/refinement.hpp>
#include <tracefold/automata/partition.hpp>
#include <tracefold/core/control.hpp>

namespace tracefold {

/// The coarsest partition in which the states of a block are all initial or all not, and are
/// entered from the same blocks by the same events (Ilie and Yu, 2003). Its quotient keeps the
/// language. It merges no reachable states of a DFA. Takes O(n + m log n).
template <automaton Automaton>
[[nodiscard]] auto left_invariant(const Automaton& model, const run_control& control = {}) {
  const auto& source = as_nfa(model);
  return detail::partition_of(source, detail::left_invariant_labels(source.structure(), control));
}

/// The mirror image of `left_invariant`: the states of a block are all accepting or all not, and
/// lead to the same blocks by the same events. Takes O(n + m log n).
template <automaton Automaton>
[[nodiscard]] auto right_invariant(const Automaton& model, const run_control& control = {}) {
  const auto& source = as_nfa(model);
  return detail::partition_of(source, detail::right_invariant_labels(source.structure(), control));
}

}  // namespace tracefold
