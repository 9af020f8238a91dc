#pragma once

#include <cstddef>

#include <tracefold/automata/graph_draft.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/detail/load_ahead.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// A breadth-first search from the initial states.
struct reachable {
  template <class Graph>
  explicit reachable(const Graph& structure) : number(structure.state_count(), no_id) {
    auto queue = scratch<state_id>::unset(structure.state_count());
    const auto reach = [&](state_id state) {
      if (number[state] == no_id) {
        number[state] = count;
        queue[count++] = state;
      }
    };
    for (const endpoint& start : structure.initial()) {
      reach(start.state);
    }
    for (std::size_t head = 0; head != count; ++head) {
      if (constexpr std::size_t lead = 16; head + lead < count) {
        load_ahead(structure.arcs(queue[head + lead]).data());
      }
      for (const auto& step : structure.arcs(queue[head])) {
        reach(static_cast<state_id>(step.target));
      }
    }
  }

  [[nodiscard]] bool is_all() const { return count == number.size(); }

  scratch<state_id> number;  ///< Each state's place in the search, or `no_id`.
  state_id count = 0;
};

}  // namespace tracefold::detail
