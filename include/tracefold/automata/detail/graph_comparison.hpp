#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include <tracefold/automata/construction.hpp>
#include <tracefold/automata/detail/difference_search.hpp>
#include <tracefold/automata/detail/quotient_chain.hpp>
#include <tracefold/automata/detail/quotient_graph.hpp>
#include <tracefold/automata/detail/refinement.hpp>
#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/automata/detail/union_graph.hpp>
#include <tracefold/core/error.hpp>

namespace tracefold::detail {

/// Whether each accepting state of one has a state of the other with the same past, and the other
/// way round. That proves equality without a subset construction.
inline bool accept_the_same_pasts(const graph<>& first, const graph<>& second,
                                  const run_control& control) {
  const auto labels = left_invariant_labels(union_graph(first, second), control).of_state;
  const auto blocks = [&](const graph<>& side, state_id shift) {
    std::vector<state_id> found;
    for (const endpoint& point : side.accepting()) {
      found.push_back(labels[point.state + shift]);
    }
    make_set(found);
    return found;
  };
  return blocks(first, 0) == blocks(second, first.state_count());
}

inline bool differ_only_in_counts(const graph<>& first, const graph<>& second) {
  const auto same_states = [](std::span<const endpoint> one, std::span<const endpoint> other) {
    return std::ranges::equal(one, other, {}, &endpoint::state, &endpoint::state);
  };
  const auto step = [](const graph<>::arc& one) { return join_ids(one.event, one.target); };
  bool is_same = first.state_count() == second.state_count() &&
                 same_states(first.initial(), second.initial()) &&
                 same_states(first.accepting(), second.accepting());
  for (state_id state = 0; is_same && state < first.state_count(); ++state) {
    is_same = std::ranges::equal(first.arcs(state), second.arcs(state), {}, step, step);
  }
  return is_same;
}

/// Whether two trimmed, left-reduced graphs differ only in counts and in how states are numbered.
inline bool are_isomorphic(const graph<>& first, const graph<>& second,
                           const run_control& control) {
  return first.size() == second.size() &&
         (differ_only_in_counts(first, second) || accept_the_same_pasts(first, second, control));
}

inline result<bool> graph_includes(const graph<>& larger, const graph<>& smaller,
                                   const construction_options& options) {
  const auto found = difference_search(smaller, larger).run(1, options);
  return found ? result<bool>(found->empty()) : found.error();
}

/// `structure` trimmed, and reduced from both sides.
inline graph<> reduced_graph(const graph<>& structure, const run_control& control) {
  const graph<> trimmed = trim_graph(structure);
  quotient_chain chain(trimmed);
  chain.alternate(control);
  return std::move(chain).take();
}

}  // namespace tracefold::detail
