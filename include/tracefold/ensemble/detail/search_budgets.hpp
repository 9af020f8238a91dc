#pragma once

#include <algorithm>
#include <cstdint>

#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

// Work is counted in pairs of states folded, of which a core does about 10^8 a second. The figures
// here and in the searches were chosen on StaMinA's problems 1, 6, ... 96 and on generated ones.

/// The work of the search in `method::bayes`: about a hundred greedy runs, and under a second.
inline std::uint64_t quick_search_work(const prefix_tree& tree) {
  constexpr std::uint64_t least = 2'000'000;
  constexpr std::uint64_t per_node = 250;
  constexpr std::uint64_t most = 30'000'000;
  return std::min(least + per_node * tree.size(), most);
}

/// The work of `method::best`: some seconds at an effort of 1.
inline std::uint64_t long_search_work(const prefix_tree& tree, double effort) {
  constexpr double least = 2e8;
  constexpr double per_node = 2e3;
  constexpr state_id most_nodes = 500'000;
  return static_cast<std::uint64_t>(effort *
                                    (least + per_node * std::min(tree.size(), most_nodes)));
}

}  // namespace tracefold::detail
