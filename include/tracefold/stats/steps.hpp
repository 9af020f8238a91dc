#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/sorting.hpp>
#include <tracefold/stats/wait_summary.hpp>
#include <tracefold/traces/timed_log.hpp>

namespace tracefold {

/// One event directly after another. This is a transition of the k-Tails model with k = 1.
template <class Event>
struct log_step {
  std::optional<Event> from;  ///< Absent for the start of a trace.
  std::optional<Event> to;    ///< Absent for its end.
  count_type count = 0;
  wait_summary waits{};  ///< The time between the two, where the log has it.

  friend bool operator==(const log_step&, const log_step&) = default;
};

/// Counts the steps of a stream of traces, with their waits. Memory follows the distinct steps.
template <event Event>
class step_counter {
 public:
  /// The id of an event, for `add_ids`.
  event_id intern(detail::event_key<Event> value) { return events_.intern(value); }
  [[nodiscard]] const alphabet<Event>& events() const { return events_; }

  /// Adds a trace `repeats` times. `waits` has the wait before each event, or is empty; it counts
  /// once.
  void add_ids(std::span<const event_id> trace, std::span<const double> waits = {},
               count_type repeats = 1) {
    event_id from = no_id;
    for (std::size_t at = 0; at <= trace.size(); ++at) {
      const event_id to = at < trace.size() ? trace[at] : no_id;
      totals& own = steps_[detail::join_ids(std::exchange(from, to), to)];
      own.count += repeats;
      own.waits.add(at < waits.size() ? waits[at] : unknown_wait);
    }
  }

  /// Adds a step of another counter.
  void add(const log_step<Event>& step) {
    const event_id from = step.from ? intern(*step.from) : no_id;
    totals& own = steps_[detail::join_ids(from, step.to ? intern(*step.to) : no_id)];
    own.count += step.count;
    own.waits.merge(step.waits);
  }

  /// The steps, in the order of their events where those have one. Takes O(n log n).
  [[nodiscard]] std::vector<log_step<Event>> steps() const {
    const std::vector<event_id> ranks = events_.sorted().absorb(events_);
    const auto rank = [&](event_id id) { return id == no_id ? id : ranks[id]; };
    const auto spelled = [&](event_id id) {
      return id == no_id ? std::nullopt : std::optional(events_[id]);
    };
    std::vector<std::pair<std::uint64_t, std::uint64_t>> order;
    for (const auto& [key, own] : steps_) {
      order.emplace_back(detail::join_ids(rank(detail::high_id(key)), rank(detail::low_id(key))),
                         key);
    }
    std::ranges::sort(order);
    std::vector<log_step<Event>> listed;
    listed.reserve(order.size());
    for (const auto& [place, key] : order) {
      listed.push_back({spelled(detail::high_id(key)), spelled(detail::low_id(key)),
                        steps_.at(key).count, steps_.at(key).waits});
    }
    return listed;
  }

 private:
  struct totals {
    count_type count = 0;
    wait_summary waits;
  };

  alphabet<Event> events_;
  boost::unordered_flat_map<std::uint64_t, totals> steps_;
};

/// The steps of the traces of `timed` for which `is_chosen(i)` holds. Linear.
template <class Event, std::predicate<std::size_t> IsChosen>
[[nodiscard]] std::vector<log_step<Event>> steps_of(const timed_log<Event>& timed,
                                                    IsChosen is_chosen) {
  step_counter<Event> counter;
  for (const Event& value : timed.log().events()) {
    counter.intern(value);
  }
  for (std::size_t trace = 0; trace < timed.log().size(); ++trace) {
    if (is_chosen(trace)) {
      counter.add_ids(timed.log().ids(trace), timed.waits(trace));
    }
  }
  return counter.steps();
}

/// The steps of all its traces.
template <class Event>
[[nodiscard]] std::vector<log_step<Event>> steps_of(const timed_log<Event>& timed) {
  return steps_of(timed, [](std::size_t) { return true; });
}

/// A step, and its share of all the time that has passed in a log.
template <class Event>
struct bottleneck {
  log_step<Event> step;
  double share;
};

/// The steps that take any time, those with the largest total first. Takes O(n log n).
template <class Event>
[[nodiscard]] std::vector<bottleneck<Event>> bottlenecks(
    const std::vector<log_step<Event>>& steps) {
  double all = 0;
  for (const log_step<Event>& step : steps) {
    all += step.waits.total();
  }
  std::vector<bottleneck<Event>> found;
  for (const log_step<Event>& step : steps) {
    if (step.waits.total() > 0) {
      found.push_back({step, step.waits.total() / all});
    }
  }
  detail::sort_falling(found, &bottleneck<Event>::share);
  return found;
}

}  // namespace tracefold
