#pragma once

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/partition.hpp>

namespace tracefold {
namespace detail {

template <class Graph, class Partition>
graph_draft quotient_draft(const Graph& structure, const Partition& blocks) {
  require(blocks.state_count() == structure.state_count(), "the partition is of another automaton");
  return rename_states(structure.draft(), blocks.block_count(),
                       [&](state_id state) { return blocks.block_of(state); });
}

}  // namespace detail

/// The automaton whose state b is block b of `blocks`. A block is initial or accepting if a member
/// is, and the counts of joined transitions add up. Takes O(n + m log m).
template <automaton Automaton, class Index, class Allocator>
[[nodiscard]] nfa_t<Automaton> quotient(const Automaton& model,
                                        const partition<Index, Allocator>& blocks) {
  const auto& source = as_nfa(model);
  return source.rebuilt(detail::quotient_draft(source.structure(), blocks));
}

}  // namespace tracefold
