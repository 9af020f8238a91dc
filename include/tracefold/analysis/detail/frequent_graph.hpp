#pragma once

#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/core/ids.hpp>

namespace tracefold::detail {

template <class Graph>
graph<> frequent_graph(const Graph& structure, count_type least) {
  graph_draft draft = structure.draft();
  const auto is_rare = [least](const auto& part) { return part.count < least; };
  std::erase_if(draft.edges, is_rare);
  std::erase_if(draft.initial, is_rare);
  std::erase_if(draft.accepting, is_rare);
  return trim_graph(graph<>(draft));
}

}  // namespace tracefold::detail
