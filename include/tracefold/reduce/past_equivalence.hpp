#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/detail/partition_of.hpp>
#include <tracefold/automata/partition.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/reduce/detail/past_coarsening.hpp>

namespace tracefold {

/// Algorithm 3 of Busany, Maoz and Yulazari (2019), run to its fixed point: merges states that
/// are entered from the same blocks by the same events. Its quotient keeps the language.
///
/// On a k-Tails model this is `left_invariant`, found faster: O(k * m). On other automata it
/// can be finer, because it misses cycles that are only equivalent as wholes.
template <automaton Automaton>
[[nodiscard]] auto past_equivalence(const Automaton& model, const run_control& control = {}) {
  const auto& source = as_nfa(model);
  return detail::partition_of(source, detail::past_coarsening(source.structure()).run(control));
}

}  // namespace tracefold
