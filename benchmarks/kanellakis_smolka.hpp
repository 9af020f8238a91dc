#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tracefold/automata/reverse.hpp>

namespace bench {

struct splitting_result {
  std::size_t blocks;
  std::size_t rounds;
};

/// The plain left-invariant refinement of Kanellakis and Smolka, in O(m n): each round splits each
/// block in two at most, by comparing its states' pasts with its first state's.
inline splitting_result kanellakis_smolka(const tracefold::graph<>& structure) {
  const tracefold::graph<> backwards = tracefold::detail::reverse_graph(structure);
  std::vector<tracefold::state_id> block_of(structure.state_count());
  std::vector<std::vector<tracefold::state_id>> blocks(1);
  for (tracefold::state_id state = 0; state < structure.state_count(); ++state) {
    blocks[0].push_back(state);
  }
  const auto past = [&](tracefold::state_id state, std::vector<std::uint64_t>& arrivals) {
    arrivals.assign(structure.is_initial(state) ? 1 : 0, ~std::uint64_t{0});
    for (const auto& step : backwards.arcs(state)) {
      arrivals.push_back(tracefold::detail::join_ids(step.event, block_of[step.target]));
    }
    tracefold::detail::make_set(arrivals);
  };
  std::vector<std::uint64_t> first;
  std::vector<std::uint64_t> other;
  std::size_t rounds = 0;
  for (std::size_t before = 0; before != blocks.size(); ++rounds) {
    before = blocks.size();
    for (std::size_t number = 0; number < before; ++number) {
      past(blocks[number].front(), first);
      const auto unlike = std::ranges::partition(blocks[number], [&](tracefold::state_id state) {
        past(state, other);
        return other == first;
      });
      if (!unlike.empty()) {
        std::vector<tracefold::state_id> split(unlike.begin(), unlike.end());
        blocks[number].resize(blocks[number].size() - split.size());
        for (const tracefold::state_id state : split) {
          block_of[state] = static_cast<tracefold::state_id>(blocks.size());
        }
        blocks.push_back(std::move(split));
      }
    }
  }
  return {blocks.size(), rounds};
}

}  // namespace bench
