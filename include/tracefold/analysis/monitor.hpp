#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <vector>

#include <tracefold/analysis/detail/subset_walker.hpp>
#include <tracefold/analysis/verdict.hpp>
#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/trim.hpp>

namespace tracefold {

/// Checks traces one event at a time, and says why it rejects. It has its own copy of the model.
/// It remembers the steps that it has taken, so a repeated step allocates nothing and takes O(1).
/// With over 1,024 events or 2^18 states, a step takes a binary search. Use one monitor for each
/// thread.
template <event Event>
class monitor {
 public:
  /// Copies `model`, in O(n + m).
  template <automaton Automaton>
  explicit monitor(const Automaton& model) : monitor(as_nfa(model), 0) {}

  /// Takes the trace's next event. Once this is false, the trace is rejected whatever follows.
  bool push(detail::event_key<Event> value) { return push_id(events_.id_of(value)); }

  /// The same for an element of which `projection` gives the event, such as `&call::name`.
  template <class Element, std::invocable<const Element&> Projection>
  bool push(const Element& element, Projection projection) {
    return push(std::invoke(projection, element));
  }

  /// The same for an id of `events()`. `no_id` stands for an unknown event.
  bool push_id(event_id id) {
    if (so_far_.reason != rejection::none) {
      return false;
    }
    if (!walker_.step(id)) {
      so_far_.reason = id == no_id ? rejection::unknown_event : rejection::unexpected_event;
      return false;
    }
    ++so_far_.position;
    return true;
  }

  /// The verdict if the trace ended here.
  [[nodiscard]] verdict current() const {
    const bool early = so_far_.reason == rejection::none && !walker_.is_accepting();
    return early ? verdict{rejection::early_end, so_far_.position} : so_far_;
  }

  /// Starts the next trace.
  void reset() {
    so_far_ = {};
    walker_.restart();
  }

  /// Resets, and checks a whole trace.
  template <iterable Trace, class Projection = std::identity>
  verdict check(Trace&& trace, Projection projection = {}) {
    reset();
    for (auto&& element : trace) {
      if (!push(std::invoke(projection, element))) {
        break;
      }
    }
    return current();
  }

  /// The ids of the events that could come at `current().position`. Valid until the next call.
  [[nodiscard]] const std::vector<event_id>& expected_ids() {
    expected_.clear();
    for (const auto& step : walker_.moves()) {
      expected_.push_back(step.event);
    }
    return expected_;
  }

  /// Copies of those events.
  [[nodiscard]] std::vector<Event> expected() { return events_.spell(expected_ids()); }

  /// Whether the trace could end at `current().position`.
  [[nodiscard]] bool could_end() const { return walker_.is_accepting(); }
  [[nodiscard]] const alphabet<Event>& events() const { return events_; }

 private:
  template <class Nfa>
  monitor(const Nfa& model, int /*converted*/)
      : events_(model.events(), {}), walker_(model.structure()) {}

  alphabet<Event> events_;
  detail::subset_walker walker_;
  verdict so_far_;
  std::vector<event_id> expected_;
};

template <automaton Automaton>
monitor(const Automaton&) -> monitor<event_t<Automaton>>;

}  // namespace tracefold
