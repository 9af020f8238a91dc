#pragma once

#include <vector>

#include <tracefold/automata/intersect.hpp>
#include <tracefold/reduce/reduce.hpp>
#include <tracefold/stats/detail/order_step.hpp>

namespace tracefold {

/// The DFA of the traces over `events` that obey a rule of order. It has two states.
template <class Event, class Allocator>
[[nodiscard]] nfa<Event> automaton_of(const rule<Event>& order,
                                      const alphabet<Event, Allocator>& events) {
  detail::require(order.kind != rule_kind::equation && order.events.size() == 2,
                  "only a rule of order is an automaton");
  nfa_builder<Event> builder;
  builder.add_initial(0).add_accepting(0);
  if (order.kind != rule_kind::always_followed_by) {
    builder.add_accepting(1);
  }
  for (event_id id = 0; id < events.size(); ++id) {
    const bool is_a = id == events.id_of(order.events[0]);
    const bool is_b = id == events.id_of(order.events[1]);
    for (const state_id state : {0U, 1U}) {
      if (const state_id target = detail::order_step(order.kind, state, is_a, is_b);
          target != no_id) {
        builder.add_transition(state, events[id], target);
      }
    }
  }
  return builder.build();
}

/// The automaton of the traces that `model` accepts and that obey all `rules`, which must be of
/// order. Counts are lost. Each rule may double the states, so it gives an error at the limit.
template <automaton Automaton>
[[nodiscard]] result<nfa_t<Automaton>> obeying(const Automaton& model,
                                               const std::vector<rule<event_t<Automaton>>>& rules,
                                               const construction_options& options = {}) {
  nfa_t<Automaton> strict = as_nfa(model);
  for (const auto& order : rules) {
    const auto product = intersect(strict, automaton_of(order, strict.events()), options);
    if (!product) {
      return product.error();
    }
    strict = reduce(*product, {.control = options.control}).model;
  }
  return strict;
}

}  // namespace tracefold
