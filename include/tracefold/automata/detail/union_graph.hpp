#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tracefold/automata/graph.hpp>
#include <tracefold/core/ids.hpp>

namespace tracefold::detail {

inline graph<> union_graph(const graph<>& first, const graph<>& second) {
  const state_id shift = first.state_count();
  const auto joined = [shift](std::span<const endpoint> own, std::span<const endpoint> others) {
    std::vector<endpoint> all(own.begin(), own.end());
    for (const endpoint& point : others) {
      all.push_back({point.state + shift, point.count});
    }
    return all;
  };
  return {std::size_t{shift} + second.state_count(), joined(first.initial(), second.initial()),
          joined(first.accepting(), second.accepting()), [&](auto visit) {
            first.for_each_edge(visit);
            second.for_each_edge([&](const edge& step) {
              visit({step.source + shift, step.event, step.target + shift, step.count});
            });
          }};
}

}  // namespace tracefold::detail
