#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tracefold/automata/detail/reverse_graph.hpp>
#include <tracefold/automata/detail/shortest_ways.hpp>
#include <tracefold/core/control.hpp>

namespace tracefold::detail {

/// Covers the transitions of a trimmed automaton greedily. Each trace goes by a shortest path to
/// one that is not covered, takes such ones while it finds any close by, and then heads for an end.
class transition_cover {
 public:
  explicit transition_cover(const graph<>& structure)
      : graph_(structure),
        from_start_(shortest_ways(structure)),
        to_end_(shortest_ways(reverse_graph(structure))),
        covered_(structure.transition_count()),
        next_arc_(structure.state_count()) {
    for (state_id state = 0; state < structure.state_count(); ++state) {
      next_arc_[state] = structure.first_arc(state);
    }
  }

  /// Calls `take(trace)` for each, and tells whether it got through all.
  template <class Take>
  bool run(const run_control& control, Take take) {
    for (state_id state = 0; state < graph_.state_count(); ++state) {
      while (has_uncovered(state)) {
        if (!control.proceed({"covering", state, graph_.state_count()})) {
          return false;
        }
        take(trace_through(state));
      }
    }
    return true;
  }

 private:
  bool has_uncovered(state_id state) {
    while (next_arc_[state] < graph_.first_arc(state + 1) && covered_[next_arc_[state]]) {
      ++next_arc_[state];
    }
    return next_arc_[state] < graph_.first_arc(state + 1);
  }

  event_id take(state_id source, event_id event, state_id target) {
    const auto* step =
        &*std::ranges::lower_bound(graph_.arcs(source, event), target, {}, &graph<>::arc::target);
    covered_[static_cast<std::size_t>(step - graph_.arcs().data())] = true;
    return event;
  }

  std::vector<event_id> trace_through(state_id state) {
    std::vector<event_id> trace;
    for (state_id at = state; from_start_[at].state != no_id; at = from_start_[at].state) {
      trace.push_back(take(from_start_[at].state, from_start_[at].event, at));
    }
    std::ranges::reverse(trace);
    for (;;) {
      way next = to_end_[state];
      const auto nearby =
          graph_.arcs(state).first(std::min<std::size_t>(graph_.arcs(state).size(), 64));
      const auto lead = std::ranges::find_if(
          nearby, [this](const auto& step) { return has_uncovered(step.target); });
      if (has_uncovered(state) || lead != nearby.end()) {
        const auto& step = has_uncovered(state) ? graph_.arcs()[next_arc_[state]] : *lead;
        next = {step.target, step.event};
      }
      if (next.state == no_id) {
        return trace;
      }
      trace.push_back(take(state, next.event, next.state));
      state = next.state;
    }
  }

  const graph<>& graph_;
  std::vector<way> from_start_;
  std::vector<way> to_end_;
  std::vector<bool> covered_;
  std::vector<std::uint32_t> next_arc_;
};

}  // namespace tracefold::detail
