#pragma once

#include <tracefold/automata/construction.hpp>
#include <tracefold/automata/detail/aligned_pair.hpp>
#include <tracefold/automata/detail/product_draft.hpp>
#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/automata/trim.hpp>

namespace tracefold {

/// The trimmed product, which accepts the traces that both accept, or an error at the limit.
/// Events are matched by value. Counts are lost. Only reachable pairs are built: O(m1 * m2) at
/// most.
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] result<nfa_t<First>> intersect(const First& first, const Second& second,
                                             const construction_options& options) {
  const auto& source = as_nfa(first);
  const detail::aligned_pair<event_t<First>> both(source, as_nfa(second));
  const auto product = detail::product_draft(both.first, both.second, options);
  if (!product) {
    return product.error();
  }
  return nfa_t<First>(both.events, detail::trim_graph(graph<>(*product)), source.get_allocator());
}

/// The same with no limit, and no way to stop it.
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] nfa_t<First> intersect(const First& first, const Second& second) {
  return intersect(first, second, {max_ids<state_id>}).value();
}

}  // namespace tracefold
