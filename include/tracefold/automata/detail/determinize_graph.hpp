#pragma once

#include <utility>

#include <tracefold/automata/construction.hpp>
#include <tracefold/automata/detail/construction_halt.hpp>
#include <tracefold/automata/detail/subsets.hpp>
#include <tracefold/automata/dfa.hpp>
#include <tracefold/core/error.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

template <class Graph>
result<graph<>> determinize_graph(subsets<Graph>& sets, const construction_options& options) {
  scratch<endpoint> accepting;
  // The empty subset is left out, so subset s is state s - 1.
  for (state_id subset = 1; subset < sets.size(); ++subset) {
    if (auto halt =
            construction_halt(options, "determinizing", subset - 1, sets.size() - 1, sets.cost())) {
      return *halt;
    }
    sets.moves(subset);
    if (sets.is_accepting(subset)) {
      accepting.push_back({subset - 1});
    }
  }
  const auto each_edge = [&](auto visit) {
    for (state_id subset = 1; subset < sets.size(); ++subset) {
      for (const auto& step : sets.moves(subset)) {
        visit({subset - 1, step.event, step.target - 1});
      }
    }
  };
  return graph<>(sets.size() - 1, scratch<endpoint>(sets.size() == 1 ? 0 : 1), accepting,
                 each_edge);
}

template <class Index, class Allocator>
result<graph<>> determinize_graph(const graph<Index, Allocator>& structure,
                                  const construction_options& options) {
  subsets sets(structure);
  return determinize_graph(sets, options);
}

template <class Nfa>
result<dfa_t<Nfa>> to_dfa(const Nfa& source, result<graph<>> structure) {
  if (!structure) {
    return structure.error();
  }
  return dfa_t<Nfa>(source.rebuilt(std::move(*structure)));
}

}  // namespace tracefold::detail
