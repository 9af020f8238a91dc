#pragma once

#include <cstddef>
#include <numeric>

#include <tracefold/core/control.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// Renumbers `labels` from 0 in order of appearance, and tells how many there are.
inline state_id number_blocks(scratch<state_id>& labels) {
  scratch<state_id> block_of_label(labels.size(), no_id);
  state_id blocks = 0;
  for (state_id& label : labels) {
    require(label < labels.size(), "a block's label must be below the state count");
    state_id& block = block_of_label[label];
    block = block == no_id ? blocks++ : block;
    label = block;
  }
  return blocks;
}

/// What a reduction kernel finds: a label for each state, equal within a block.
struct block_labels {
  scratch<state_id> of_state;
  stop_reason stopped = stop_reason::finished;
};

inline scratch<state_id> identity_labels(std::size_t states) {
  scratch<state_id> labels(states);
  std::iota(labels.begin(), labels.end(), state_id{0});
  return labels;
}

}  // namespace tracefold::detail
