#pragma once

#include <tracefold/automata/construction.hpp>
#include <tracefold/automata/detail/aligned_pair.hpp>
#include <tracefold/automata/detail/graph_comparison.hpp>
#include <tracefold/automata/quotient.hpp>
#include <tracefold/automata/trim.hpp>
#include <tracefold/automata/unite.hpp>
#include <tracefold/core/error.hpp>

namespace tracefold {

/// Whether `larger` accepts every trace that `smaller` accepts, or an error at the limit.
/// Events are matched by value. Exponential in `larger` at worst.
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] result<bool> includes(const First& larger, const Second& smaller,
                                    const construction_options& options = {}) {
  const detail::aligned_pair<event_t<First>> both(as_nfa(larger), as_nfa(smaller));
  return detail::graph_includes(both.first, both.second, options);
}

/// Whether the two accept the same traces, or an error at the limit. Exponential at worst.
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] result<bool> equivalent(const First& first, const Second& second,
                                      const construction_options& options = {}) {
  const detail::aligned_pair<event_t<First>> both(as_nfa(first), as_nfa(second));
  const graph<> one = detail::reduced_graph(both.first, options.control);
  const graph<> other = detail::reduced_graph(both.second, options.control);
  if (detail::are_isomorphic(one, other, options.control)) {
    return true;
  }
  auto forwards = detail::graph_includes(one, other, options);
  if (forwards && *forwards) {
    return detail::graph_includes(other, one, options);
  }
  return forwards;
}

}  // namespace tracefold
