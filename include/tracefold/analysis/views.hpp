#pragma once

#include <functional>
#include <utility>

#include <tracefold/analysis/detail/shortlex_traces.hpp>
#include <tracefold/analysis/detail/trace_paths.hpp>
#include <tracefold/analysis/detail/verdict_filter.hpp>
#include <tracefold/core/detail/pulled_view.hpp>
#include <tracefold/traces/detail/stream_groups.hpp>

namespace tracefold::views {

/// Groups a flat stream into traces: `calls | grouped_by(&call::thread)`. Elements with equal keys
/// form one group, in their order, however the groups interleave. Groups come in the order of their
/// first elements. The view is single-pass, and copies the stream when it is first read. Linear.
template <class Key>
[[nodiscard]] auto grouped_by(Key key) {
  return detail::grouping<Key>{std::move(key)};
}

/// Keeps the traces that `model` accepts: `runs | accepted_by(model)`. The view has its own
/// `monitor`, and each trace must be a range that can be read twice.
template <automaton Automaton, class Projection = std::identity>
[[nodiscard]] auto accepted_by(const Automaton& model, Projection projection = {}) {
  return detail::with_verdict(model, std::move(projection), true);
}

/// The same for the traces that `model` rejects.
template <automaton Automaton, class Projection = std::identity>
[[nodiscard]] auto rejected_by(const Automaton& model, Projection projection = {}) {
  return detail::with_verdict(model, std::move(projection), false);
}

/// Every trace that `model` accepts, each once and as a `std::vector`, the shortest first. It is
/// endless if the model has a cycle, so pipe it into `take`. The view is single-pass, and keeps a
/// copy of the model. A trace takes O(m) for each of its events.
template <automaton Automaton>
[[nodiscard]] auto accepted_traces(const Automaton& model) {
  return detail::pulled_view(detail::shortlex_traces<event_t<Automaton>>(as_nfa(model)));
}

/// Each accepting path that spells `trace`, as a `std::vector<edge>`. There can be exponentially
/// many. The view is single-pass, and needs neither argument once it is made. Making it costs as
/// much as `paths_of`.
template <automaton Automaton, iterable Trace>
[[nodiscard]] auto paths(const Automaton& model, Trace&& trace) {
  return detail::pulled_view(detail::trace_paths(as_nfa(model), trace));
}

}  // namespace tracefold::views
