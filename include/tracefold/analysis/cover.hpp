#pragma once

#include <vector>

#include <tracefold/analysis/detail/transition_cover.hpp>
#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/trim.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold {

/// A small set of accepted traces whose paths take every transition that any accepted trace can.
/// The empty trace is among them if it is accepted. The time is about linear in their total length.
/// An error means that the run was cancelled.
template <automaton Automaton>
[[nodiscard]] result<std::vector<std::vector<event_t<Automaton>>>> covering_traces(
    const Automaton& model, const run_control& control) {
  const auto& source = as_nfa(model);
  const graph<> trimmed = detail::trim_graph(source.structure());
  std::vector<std::vector<event_t<Automaton>>> traces(source.accepts({}) ? 1 : 0);
  if (!detail::transition_cover(trimmed).run(
          control, [&](const auto& ids) { traces.push_back(source.events().spell(ids)); })) {
    return detail::cancelled("covering");
  }
  return traces;
}

/// The same, with no way to stop it.
template <automaton Automaton>
[[nodiscard]] std::vector<std::vector<event_t<Automaton>>> covering_traces(const Automaton& model) {
  return covering_traces(model, {}).value();
}

}  // namespace tracefold
