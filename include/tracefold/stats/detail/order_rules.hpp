#pragma once

#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <tracefold/stats/detail/occurrences.hpp>

namespace tracefold::detail {

/// How often an event stands on one side of a place that is picked at random.
class side_share {
 public:
  /// The event is on that side of `places` of the places in `trace`.
  void add(std::size_t places, const trace_outline& trace) {
    of_events_ += static_cast<double>(places * trace.repeats);
    of_traces_ += static_cast<double>(places * trace.repeats) / static_cast<double>(trace.length);
  }

  /// The lower and the higher share, of picking a trace first and of picking among all events.
  [[nodiscard]] std::pair<double, double> bounds(double traces, double events) const {
    return std::minmax({of_traces_ / traces, of_events_ / events});
  }

 private:
  double of_traces_ = 0;
  double of_events_ = 0;
};

/// The rules of order that hold, and that events in random places would seldom give.
inline std::vector<rule<event_id>> order_rules(const log_outline& log) {
  struct pair_counts {
    count_type followed = 0;
    count_type preceded = 0;
    bool is_ever_followed = false;
  };
  const std::size_t size = log.events.size();
  std::vector<pair_counts> pairs(size * size);
  std::vector<side_share> after(size);
  std::vector<side_share> before(size);
  double all_events = 0;
  for (const trace_outline& trace : log.traces) {
    all_events += static_cast<double>(trace.length * trace.repeats);
    for (const occurrence& a : trace.events) {
      after[a.place].add(a.last, trace);
      before[a.place].add(trace.length - 1 - a.first, trace);
      for (const occurrence& b : trace.events) {
        pair_counts& counts = pairs[a.place * size + b.place];
        counts.followed += b.last > a.last ? trace.repeats : 0;
        counts.preceded += b.first < a.first ? trace.repeats : 0;
        counts.is_ever_followed |= b.last > a.first;
      }
    }
  }
  const auto traces = static_cast<double>(log.total);
  std::vector<rule<event_id>> found;
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < size; ++b) {
      const auto consider = [&](rule_kind kind, bool holds, double chance_in_one_trace) {
        const double expected_by_chance =
            std::pow(chance_in_one_trace, static_cast<double>(log.holders[a])) *
            static_cast<double>(3 * pairs.size());
        if (holds && expected_by_chance < rule_significance) {
          found.push_back({kind, {log.events[a], log.events[b]}, log.holders[a]});
        }
      };
      const pair_counts& counts = pairs[a * size + b];
      const auto [least_after, most_after] = after[b].bounds(traces, all_events);
      consider(rule_kind::always_followed_by, counts.followed == log.holders[a], most_after);
      consider(rule_kind::never_followed_by, !counts.is_ever_followed, 1 - least_after);
      consider(rule_kind::always_preceded_by, counts.preceded == log.holders[a],
               before[b].bounds(traces, all_events).second);
    }
  }
  return found;
}

}  // namespace tracefold::detail
