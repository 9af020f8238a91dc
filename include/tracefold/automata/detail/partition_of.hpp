#pragma once

#include <tracefold/automata/detail/block_labels.hpp>
#include <tracefold/automata/partition.hpp>

namespace tracefold::detail {

/// The partition of `model`'s states, with its index type and allocator.
template <class Nfa>
auto partition_of(const Nfa& model, const block_labels& labels) {
  return partition<typename Nfa::index, typename Nfa::allocator_type>(
      labels.of_state, labels.stopped, model.get_allocator());
}

}  // namespace tracefold::detail
