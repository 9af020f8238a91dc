#pragma once

#include <tracefold/stats/rule.hpp>

namespace tracefold::detail {

/// A step of the automaton of a rule of order, or `no_id` if the event breaks the rule. State 1
/// means that an a waits for its b, that an a has come, or that a b has come, by the rule's kind.
constexpr state_id order_step(rule_kind kind, state_id state, bool is_a, bool is_b) {
  if (kind == rule_kind::always_followed_by) {
    return is_a ? 1 : is_b ? 0 : state;
  }
  if (kind == rule_kind::never_followed_by) {
    return state == 1 && is_b ? no_id : is_a ? 1 : state;
  }
  return state == 0 && is_a ? no_id : is_b ? 1 : state;
}

}  // namespace tracefold::detail
