#pragma once

#include <tracefold/automata/graph.hpp>

namespace tracefold::detail {

template <class Graph>
graph<> reverse_graph(const Graph& structure) {
  return {structure.state_count(), structure.accepting(), structure.initial(), [&](auto visit) {
            structure.for_each_edge([&](const edge& step) {
              visit({step.target, step.event, step.source, step.count});
            });
          }};
}

}  // namespace tracefold::detail
