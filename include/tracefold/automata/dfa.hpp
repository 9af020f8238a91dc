#pragma once

#include <optional>
#include <utility>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/nfa.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold {

/// An `nfa` that is known to be deterministic. A missing transition rejects.
template <event Event, index_choice Index = state_id, class Allocator = default_allocator>
class dfa : public nfa<Event, Index, Allocator> {
 public:
  dfa() = default;

  /// `model` must be deterministic, which takes O(m) to check.
  explicit dfa(nfa<Event, Index, Allocator> model)
      : nfa<Event, Index, Allocator>(std::move(model)) {
    detail::require(this->structure().is_deterministic(), "the automaton is not deterministic");
  }

  /// The initial state. Only an automaton that accepts nothing can lack one.
  [[nodiscard]] std::optional<state_id> start() const {
    const auto initial = this->structure().initial();
    return initial.empty() ? std::nullopt : std::optional(initial.front().state);
  }

  /// Where `value` leads from `state`. Logarithmic in the out-degree.
  [[nodiscard]] std::optional<state_id> next(state_id state, detail::event_key<Event> value) const {
    const auto found = this->structure().arcs(state, this->events().id_of(value));
    return found.empty() ? std::nullopt : std::optional(static_cast<state_id>(found[0].target));
  }
};

/// The `dfa` type that algorithms return for `Automaton`.
template <automaton Automaton>
using dfa_t = dfa<event_t<Automaton>, typename nfa_t<Automaton>::index,
                  typename nfa_t<Automaton>::allocator_type>;

}  // namespace tracefold
