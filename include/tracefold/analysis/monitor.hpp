#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/subsets.hpp>
#include <tracefold/automata/trim.hpp>
#include <tracefold/core/scratch.hpp>

namespace tracefold {

/// Why a trace is rejected.
enum class rejection : std::uint8_t {
  none,              ///< It is accepted.
  unknown_event,     ///< The model has never seen the event.
  unexpected_event,  ///< The model knows the event, but not at this point.
  early_end,         ///< The trace stops where the model goes on.
};

/// What a model says of one trace.
struct verdict {
  rejection reason = rejection::none;
  /// The place, from 0, of the first event that no accepted trace has there. Otherwise the length.
  std::size_t position = 0;

  [[nodiscard]] bool accepted() const { return reason == rejection::none; }
};

namespace detail {

/// Walks an automaton's subset construction, and keeps what it has worked out up to a budget.
class subset_walker {
 public:
  template <class Graph>
  explicit subset_walker(const Graph& structure)
      : graph_(std::make_shared<const graph<>>(trim_graph(structure))),
        sets_(*graph_),
        width_(graph_->event_bound() <= widest_row ? static_cast<event_id>(graph_->event_bound())
                                                   : 0) {
    restart();
  }

  void restart() {
    current_ = sets_.start();
    lone_ = no_id;
  }

  /// Takes `event` if some accepted trace goes on with it.
  bool step(event_id event) {
    const std::size_t cell = std::size_t{current_} * width_ + event;
    if (event < width_ && cell < rows_.size() && rows_[cell] != dead) [[likely]] {
      current_ = rows_[cell];
      return true;
    }
    return step_slowly(event);
  }

  [[nodiscard]] bool allows(event_id event) { return sets_.next(subset(), event) != dead; }
  [[nodiscard]] bool is_accepting() const {
    return lone_ == no_id ? sets_.is_accepting(current_) : graph_->is_accepting(lone_);
  }
  [[nodiscard]] auto moves() { return sets_.moves(subset()); }

 private:
  static constexpr state_id dead = subsets<graph<>>::dead;
  static constexpr std::size_t widest_row = 1024;
  static constexpr std::size_t budget = std::size_t{1} << 25U;

  static constexpr state_id most_cached_states = 1U << 18U;

  state_id subset() {
    if (lone_ != no_id) {
      current_ = sets_.intern(std::array{std::exchange(lone_, no_id)});
    }
    return current_;
  }

  /// In a model too large for the cache, following one state costs less than remembering it.
  bool step_alone(event_id event) {
    if (lone_ == no_id && sets_.members(current_).size() != 1) {
      return false;
    }
    const auto arcs = graph_->arcs(lone_ != no_id ? lone_ : sets_.members(current_)[0], event);
    if (arcs.size() == 1) {
      lone_ = arcs[0].target;
      current_ = dead;
    }
    return arcs.size() == 1;
  }

  bool step_slowly(event_id event) {
    if (graph_->state_count() > most_cached_states && step_alone(event)) {
      return true;
    }
    const id_span states = sets_.members(subset());
    const auto cells = [this] {
      return std::max(rows_.size(), (std::size_t{current_} + 1) * width_);
    };
    if (sets_.footprint() + cells() > budget + 8 * graph_->transition_count()) {
      const std::vector<state_id> members(states.begin(), states.end());
      sets_ = subsets(*graph_);
      rows_.clear();
      current_ = sets_.intern(members);
    }
    const state_id next = sets_.next(current_, event);
    if (next == dead) {
      return false;
    }
    if (width_ != 0) {
      rows_.resize(cells(), dead);
      rows_[std::size_t{current_} * width_ + event] = next;
    }
    current_ = next;
    return true;
  }

  std::shared_ptr<const graph<>> graph_;
  subsets<graph<>> sets_;
  event_id width_;  // 0 where a row for each subset would be too wide.
  scratch<state_id> rows_;
  state_id current_ = dead;
  state_id lone_ = no_id;  // Where it is set, it stands in for `current_`.
};

}  // namespace detail

/// Checks traces one event at a time, and says why it rejects. It has its own copy of the model.
/// A step that it has taken before allocates nothing, and costs O(1), or a binary search past 1,024
/// events or 2^18 states. Use one for each thread.
template <event Event>
class monitor {
 public:
  template <automaton Automaton>
  explicit monitor(const Automaton& model) : monitor(as_nfa(model), 0) {}

  /// Takes the trace's next event. Once this is false, the trace is rejected whatever follows.
  bool push(detail::event_key<Event> value) { return push_id(events_.id_of(value)); }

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
