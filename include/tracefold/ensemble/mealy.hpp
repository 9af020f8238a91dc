#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tracefold/automata/dfa.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/core/random.hpp>
#include <tracefold/ensemble/detail/mealy_search.hpp>
#include <tracefold/traces/trace_log.hpp>

namespace tracefold {

/// For `learn_mealy`.
struct mealy_options {
  std::uint64_t seed = default_seed;  ///< Of the search.
  run_control control{};              ///< For progress and stopping.
};

/// The input of an event that is a `std::pair` of an input and an output.
struct input_of_pair {
  template <class Pair>
  const auto& operator()(const Pair& value) const {
    return value.first;
  }
};

/// The first two traces of `log` that give one sequence of inputs different outputs, if there are
/// any. `input_of(event)` is an event's input. Linear.
template <class Event, class Index, class Allocator,
          std::invocable<const Event&> InputOf = input_of_pair>
[[nodiscard]] std::optional<contradiction> find_output_conflict(
    const trace_log<Event, Index, Allocator>& log, InputOf input_of = {}) {
  return detail::make_reaction_tree(log, input_of).conflict;
}

/// Learns a Mealy machine from traces whose events each hold an input and its output.
///
/// The model is a DFA over those events, in which every state accepts and has one transition for
/// each input. It accepts every trace of `log`. Where a state has
/// not seen an input, its transition is a guess, and has the count 0. A `find_output_conflict`
/// gives `errc::contradiction`, and a machine past `max_mealy_transitions` gives
/// `errc::limit_exceeded`. Takes some dozens of runs of `merge_states`.
template <class Event, class Index, class Allocator,
          std::invocable<const Event&> InputOf = input_of_pair>
[[nodiscard]] result<dfa<Event, Index, Allocator>> learn_mealy(
    const trace_log<Event, Index, Allocator>& log, InputOf input_of = {},
    const mealy_options& options = {}) {
  const detail::reaction_tree walks = detail::make_reaction_tree(log, input_of);
  if (walks.conflict) {
    return detail::fault(errc::contradiction,
                         "traces " + std::to_string(walks.conflict->first + 1) + " and " +
                             std::to_string(walks.conflict->second + 1) +
                             " give the same inputs different outputs");
  }
  const auto draft = detail::search_mealy(walks, {0, options.seed, 1, options.control});
  if (!draft) {
    return draft.error();
  }
  return dfa<Event, Index, Allocator>({log.events().sorted(), *draft, log.get_allocator()});
}

/// One step of a Mealy machine.
template <class Event>
struct response {
  Event event;    ///< The input with its output.
  bool is_guess;  ///< Whether the model has counts, and no trace took this transition.
};

/// What the Mealy machine `model` does on `inputs`. It gives `errc::no_such_event` if a state has
/// no transition for its input, and `errc::ambiguous_input` if it has several. Linear in the
/// transitions of the states on the way.
template <automaton Automaton, iterable Inputs,
          std::invocable<const event_t<Automaton>&> InputOf = input_of_pair>
[[nodiscard]] result<std::vector<response<event_t<Automaton>>>> respond(const Automaton& model,
                                                                        Inputs&& inputs,
                                                                        InputOf input_of = {}) {
  const auto& machine = as_nfa(model);
  if (machine.initial_count() != 1) {
    return detail::fault(errc::ambiguous_input,
                         "a Mealy machine has one initial state, and this model does not");
  }
  std::vector<response<event_t<Automaton>>> responses;
  state_id state = machine.structure().initial()[0].state;
  for (auto&& input : inputs) {
    const std::size_t before = responses.size();
    for (const auto step : machine.transitions(state)) {
      if (std::invoke(input_of, step.event) == input) {
        responses.push_back({step.event, step.count == 0 && machine.has_counts()});
        state = step.target;
      }
    }
    if (responses.size() != before + 1) {
      const bool has_none = responses.size() == before;
      return detail::fault(has_none ? errc::no_such_event : errc::ambiguous_input,
                           std::string("the model has ") +
                               (has_none ? "no response" : "several responses") +
                               " to input number " + std::to_string(before + 1));
    }
  }
  return responses;
}

}  // namespace tracefold
