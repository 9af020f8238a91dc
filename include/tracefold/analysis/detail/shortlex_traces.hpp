#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/core/alphabet.hpp>
#include <tracefold/detail/sorting.hpp>

namespace tracefold::detail {

/// Lists the traces that an automaton accepts: the shorter first, and then by event id. It takes
/// one length at a time, and follows only the states that can end in exactly the steps that are
/// left.
template <class Event>
class shortlex_traces {
 public:
  template <class Nfa>
  explicit shortlex_traces(const Nfa& model)
      : events_(model.events(), {}), graph_(trim_graph(model.structure())) {}

  /// The next trace, or null after the last. It lasts until the next call.
  const std::vector<Event>* next() {
    while (!advance()) {
      if (!start_next_length()) {
        return nullptr;
      }
      if (frames_.size() == ends_in_.size()) {
        break;
      }
    }
    trace_.clear();
    for (const frame& one : std::span(frames_).subspan(1)) {
      trace_.push_back(events_[one.entered_by]);
    }
    return &trace_;
  }

 private:
  /// The states after a prefix of the trace.
  struct frame {
    std::vector<state_id> states;
    event_id entered_by = no_id;
    event_id least_next = 0;  // Lower events have been tried.
  };

  /// Tells whether any trace is that long or longer.
  bool start_next_length() {
    std::vector<bool> can_end(graph_.state_count());
    for (state_id state = 0; state < graph_.state_count(); ++state) {
      can_end[state] = ends_in_.empty()
                           ? graph_.is_accepting(state)
                           : std::ranges::any_of(graph_.arcs(state), [&](const auto& step) -> bool {
                               return ends_in_.back()[step.target];
                             });
    }
    frame start;
    for (const endpoint& point : graph_.initial()) {
      if (can_end[point.state]) {
        start.states.push_back(point.state);
      }
    }
    if (!start.states.empty()) {
      frames_.push_back(std::move(start));
    }
    return std::ranges::count(ends_in_.emplace_back(std::move(can_end)), true) != 0;
  }

  /// Moves to the next trace of the present length, if there is one.
  bool advance() {
    if (!frames_.empty() && frames_.size() == ends_in_.size()) {
      frames_.pop_back();
    }
    while (!frames_.empty() && frames_.size() < ends_in_.size()) {
      frame following = least_step(frames_.back(), ends_in_[ends_in_.size() - 1 - frames_.size()]);
      frames_.back().least_next = following.entered_by + 1;
      following.states.empty() ? frames_.pop_back() : frames_.push_back(std::move(following));
    }
    return !frames_.empty();
  }

  /// Where the lowest event that is left leads from `from`, among the `wanted` states.
  [[nodiscard]] frame least_step(const frame& from, const std::vector<bool>& wanted) const {
    frame to;
    for (const state_id state : from.states) {
      for (const auto& step : graph_.arcs(state)) {
        if (step.event >= from.least_next && step.event <= to.entered_by && wanted[step.target]) {
          to.states.resize(std::exchange(to.entered_by, step.event) == step.event ? to.states.size()
                                                                                  : 0);
          to.states.push_back(step.target);
        }
      }
    }
    make_set(to.states);
    return to;
  }

  alphabet<Event> events_;
  graph<> graph_;
  std::vector<std::vector<bool>>
      ends_in_;  // [r][s]: whether state s can accept after r more events.
  std::vector<frame> frames_;
  std::vector<Event> trace_;
};

}  // namespace tracefold::detail
