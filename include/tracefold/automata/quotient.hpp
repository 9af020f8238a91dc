#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/partition.hpp>
#include <tracefold/automata/rename.hpp>
#include <tracefold/core/scratch.hpp>

namespace tracefold {
namespace detail {

/// The quotient by `labels`, which it renumbers to its states.
inline graph<> quotient_graph(const graph<>& structure, scratch<state_id>& labels) {
  const state_id blocks = number_blocks(labels);
  return blocks == structure.state_count()
             ? structure
             : rename_states(structure, blocks, [&](state_id state) { return labels[state]; });
}

}  // namespace detail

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
