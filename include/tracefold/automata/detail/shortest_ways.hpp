#pragma once

#include <vector>

#include <tracefold/automata/detail/reachable.hpp>
#include <tracefold/automata/graph.hpp>

namespace tracefold::detail {

/// A state's neighbour on a shortest path, or `no_id` at the path's end.
struct way {
  state_id state = no_id;
  event_id event = no_id;
};

/// Each state's last step on a shortest path from the start. All states must be reachable.
inline std::vector<way> shortest_ways(const graph<>& structure) {
  const auto number = reachable(structure).number;
  std::vector<way> ways(structure.state_count());
  structure.for_each_edge([&](const edge& step) {
    way& best = ways[step.target];
    if (!structure.is_initial(step.target) &&
        (best.state == no_id || number[step.source] < number[best.state])) {
      best = {step.source, step.event};
    }
  });
  return ways;
}

}  // namespace tracefold::detail
