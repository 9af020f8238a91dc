#pragma once

#include <vector>

#include <tracefold/analysis/detail/trace_paths.hpp>
#include <tracefold/automata/automaton_traits.hpp>

namespace tracefold {

/// The transitions on the accepting paths that spell `trace`. If there are none, those on the paths
/// of its longest prefix that has any. Their events are ids of `as_nfa(model).events()`. Takes O(m)
/// for each event at worst. `views::paths` gives the paths one by one.
template <automaton Automaton, iterable Trace>
[[nodiscard]] std::vector<edge> paths_of(const Automaton& model, Trace&& trace) {
  return detail::trace_paths(as_nfa(model), trace).all_edges();
}

}  // namespace tracefold
