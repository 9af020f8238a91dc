#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tracefold/automata/graph_draft.hpp>
#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// A hash of the last few steps into each state, equal for left-invariant ones. Each round takes
/// the largest hash among the arrivals, which does not depend on how often one repeats.
template <class Graph>
scratch<std::uint32_t> past_hashes(const Graph& structure) {
  const std::size_t states = structure.state_count();
  scratch<std::uint32_t> hashes(states);
  scratch<std::uint32_t> largest(states);
  for (const endpoint& start : structure.initial()) {
    hashes[start.state] = 1;
  }
  // About as many steps as could tell all states apart.
  const auto rounds = std::min<std::size_t>(
      2 + static_cast<std::size_t>(std::bit_width(states) /
                                   std::bit_width(structure.event_bound() + 1)),
      12);
  for (std::size_t round = 0; round < rounds; ++round) {
    structure.for_each_edge([&](const edge& step) {
      const std::uint32_t arrival =
          high_id(scramble(join_ids(hashes[step.source], step.event + 1)));
      largest[step.target] = std::max(largest[step.target], arrival);
    });
    for (std::size_t state = 0; state < states; ++state) {
      hashes[state] = high_id(scramble(join_ids(hashes[state], largest[state] + 1)));
      largest[state] = 0;
    }
  }
  return hashes;
}

/// Marks states that are certain to share their past with no other. In a large automaton most
/// are, and these few straight passes spare each of them many cache misses in refinement.
template <class Graph>
std::vector<bool> lone_pasts(const Graph& structure) {
  const scratch<std::uint32_t> hashes = past_hashes(structure);
  // Each cell has two bits: that one state has fallen in it, and that a second has.
  scratch<std::uint32_t> cells(hashes.size());
  const auto word = [&](std::uint32_t hash) -> std::uint32_t& {
    return cells[high_id(std::uint64_t{hash} * cells.size())];
  };
  for (const std::uint32_t hash : hashes) {
    const std::uint32_t once = 1U << 2 * (hash % 16);
    word(hash) |= once | (word(hash) & once) << 1U;
  }
  std::vector<bool> is_lone(hashes.size());
  for (std::size_t state = 0; state < hashes.size(); ++state) {
    is_lone[state] = (word(hashes[state]) >> 2 * (hashes[state] % 16) & 2U) == 0;
  }
  return is_lone;
}

}  // namespace tracefold::detail
