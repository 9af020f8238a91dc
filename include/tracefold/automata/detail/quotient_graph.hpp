#pragma once

#include <tracefold/automata/detail/block_labels.hpp>
#include <tracefold/automata/detail/rename.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// The quotient by `labels`, which it renumbers to its states.
inline graph<> quotient_graph(const graph<>& structure, scratch<state_id>& labels) {
  const state_id blocks = number_blocks(labels);
  return blocks == structure.state_count()
             ? structure
             : rename_states(structure, blocks, [&](state_id state) { return labels[state]; });
}

}  // namespace tracefold::detail
