#pragma once

#include <tracefold/automata/detail/reachable.hpp>
#include <tracefold/automata/detail/rename.hpp>
#include <tracefold/automata/detail/reverse_graph.hpp>

namespace tracefold::detail {

template <class Graph>
graph<> trim_graph(const Graph& structure) {
  reachable forwards(structure);
  const reachable backwards(reverse_graph(structure));
  if (forwards.is_all() && backwards.is_all()) {
    return as_plain(structure);
  }
  auto& number = forwards.number;
  state_id kept = 0;
  for (state_id state = 0; state < structure.state_count(); ++state) {
    number[state] = number[state] != no_id && backwards.number[state] != no_id ? kept++ : no_id;
  }
  return rename_states(structure, kept, [&](state_id state) { return number[state]; });
}

}  // namespace tracefold::detail
