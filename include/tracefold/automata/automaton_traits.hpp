#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <tracefold/automata/detail/automaton_kinds.hpp>
#include <tracefold/automata/nfa.hpp>
#include <tracefold/core/concepts.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold {

/// Specialise this to pass a graph of your own wherever an automaton is taken. It needs
///
///     using event_type = ...;
///     static std::size_t state_count(const Graph&);          // states are 0 to count - 1
///     static bool is_initial(const Graph&, std::size_t state);
///     static bool is_accepting(const Graph&, std::size_t state);
///     static auto transitions(const Graph&, std::size_t state);  // a range of [event, target]
template <class Graph>
struct automaton_traits;

/// An `nfa`, a class derived from one, or a type with `automaton_traits`.
template <class T>
concept automaton = detail::native_automaton<T> || detail::adapted_automaton<T>;

/// A reference to `model` if it is an `nfa`, and otherwise a copy as one, with the same state
/// numbers, made in O(n + m).
template <automaton Automaton>
[[nodiscard]] decltype(auto) as_nfa(const Automaton& model) {
  if constexpr (detail::native_automaton<Automaton>) {
    return *detail::nfa_base(&model);
  } else {
    using traits = automaton_traits<Automaton>;
    const std::size_t states = traits::state_count(model);
    detail::require_room<state_id>(states, "states");
    nfa_builder<owned_event_t<typename traits::event_type>> builder;
    for (state_id state = 0; state < states; ++state) {
      builder.add_state(state);
      if (traits::is_initial(model, state)) {
        builder.add_initial(state);
      }
      if (traits::is_accepting(model, state)) {
        builder.add_accepting(state);
      }
      for (auto&& [value, target] : traits::transitions(model, state)) {
        detail::require(static_cast<std::size_t>(target) < states,
                        "a transition names a state that does not exist");
        builder.add_transition(state, value, static_cast<state_id>(target));
      }
    }
    return builder.build();
  }
}

/// The `nfa` type that algorithms return for `Automaton`.
template <automaton Automaton>
using nfa_t = std::remove_cvref_t<decltype(as_nfa(std::declval<const Automaton&>()))>;

/// The event type of `Automaton`.
template <automaton Automaton>
using event_t = typename nfa_t<Automaton>::event_type;

/// Two automata over one event type. Their alphabets may differ.
template <class First, class Second>
concept compatible_automata =
    automaton<First> && automaton<Second> && std::same_as<event_t<First>, event_t<Second>>;

}  // namespace tracefold
