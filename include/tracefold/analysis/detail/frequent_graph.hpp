#pragma once

#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/core/ids.hpp>

namespace tracefold::detail {

/// The transitions and starts with a count of `least` or more, and the ends with one of
/// `least_end`.
template <class Graph>
graph<> frequent_graph(const Graph& structure, count_type least, count_type least_end) {
  graph_draft draft = structure.draft();
  const auto is_rare = [least](const auto& part) { return part.count < least; };
  std::erase_if(draft.edges, is_rare);
  std::erase_if(draft.initial, is_rare);
  std::erase_if(draft.accepting,
                [least_end](const endpoint& end) { return end.count < least_end; });
  return trim_graph(graph<>(draft));
}

}  // namespace tracefold::detail
