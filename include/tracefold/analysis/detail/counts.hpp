#pragma once

#include <vector>

#include <tracefold/automata/graph.hpp>

namespace tracefold::detail {

/// How many traces end in each state.
inline std::vector<count_type> end_counts(const graph<>& structure) {
  std::vector<count_type> ends(structure.state_count());
  for (const endpoint& point : structure.accepting()) {
    ends[point.state] = point.count;
  }
  return ends;
}

template <class Items>
count_type total_count(const Items& items) {
  count_type sum = 0;
  for (const auto& item : items) {
    sum += item.count;
  }
  return sum;
}

}  // namespace tracefold::detail
