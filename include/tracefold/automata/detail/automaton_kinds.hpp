#pragma once

#include <concepts>
#include <cstddef>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/core/concepts.hpp>

namespace tracefold {

template <class Graph>
struct automaton_traits;

}  // namespace tracefold

namespace tracefold::detail {

template <class Event, class Index, class Allocator>
const nfa<Event, Index, Allocator>* nfa_base(const nfa<Event, Index, Allocator>* model) {
  return model;
}

template <class T>
concept native_automaton = requires(const T& model) { detail::nfa_base(&model); };

template <class T, class Traits = automaton_traits<T>>
concept adapted_automaton =
    event<typename Traits::event_type> && requires(const T& model, std::size_t state) {
      { Traits::state_count(model) } -> std::convertible_to<std::size_t>;
      { Traits::is_initial(model, state) } -> std::convertible_to<bool>;
      { Traits::is_accepting(model, state) } -> std::convertible_to<bool>;
      { Traits::transitions(model, state) } -> iterable;
    };

}  // namespace tracefold::detail
