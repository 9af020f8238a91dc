#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/detail/rename.hpp>
#include <tracefold/automata/partition.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold {

/// The automaton whose state b is block b of `blocks`. A block is initial or accepting if a member
/// is, and the counts of joined transitions add up. Takes O(n + m).
template <automaton Automaton, class Index, class Allocator>
[[nodiscard]] nfa_t<Automaton> quotient(const Automaton& model,
                                        const partition<Index, Allocator>& blocks) {
  const auto& source = as_nfa(model);
  detail::require(blocks.state_count() == source.state_count(),
                  "the partition is of another automaton");
  return source.rebuilt(
      detail::rename_states(source.structure(), blocks.block_count(),
                            [&](state_id state) { return blocks.block_of(state); }));
}

}  // namespace tracefold
