#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <tracefold/automata/graph.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// Gives each state the number `rename(state)`, and drops those for which that is `no_id`.
template <class Graph, class Rename>
graph<> rename_states(const Graph& structure, std::size_t states, Rename rename) {
  const auto renamed = [&](std::span<const endpoint> points) {
    scratch<endpoint> kept;
    for (const endpoint& point : points) {
      if (rename(point.state) != no_id) {
        kept.push_back({rename(point.state), point.count});
      }
    }
    return kept;
  };
  const auto each_edge = [&](auto visit) {
    structure.for_each_edge([&](const edge& step) {
      const edge moved{rename(step.source), step.event, rename(step.target), step.count};
      if (moved.source != no_id && moved.target != no_id) {
        visit(moved);
      }
    });
  };
  return {states, renamed(structure.initial()), renamed(structure.accepting()), each_edge};
}

template <class Graph>
graph<> rename_events(const Graph& structure, std::span<const event_id> renamed) {
  return {structure.state_count(), structure.initial(), structure.accepting(), [&](auto visit) {
            structure.for_each_edge([&](const edge& step) {
              visit({step.source, renamed[step.event], step.target, step.count});
            });
          }};
}

/// `structure` as a `Target` whose storage is from `allocator`.
template <class Target, class Graph, class Allocator>
Target converted(Graph&& structure, const Allocator& allocator) {
  if constexpr (std::is_same_v<Target, graph<>> &&
                std::is_same_v<std::remove_cvref_t<Graph>, graph<>>) {
    return std::forward<Graph>(structure);
  } else {
    return {structure.state_count(), structure.initial(), structure.accepting(),
            [&](auto visit) { structure.for_each_edge(visit); }, allocator};
  }
}

/// `structure` itself if it is a `graph<>`, and otherwise a copy as one.
template <class Graph>
decltype(auto) as_plain(const Graph& structure) {
  if constexpr (std::is_same_v<Graph, graph<>>) {
    return (structure);
  } else {
    return converted<graph<>>(structure, default_allocator());
  }
}

}  // namespace tracefold::detail
