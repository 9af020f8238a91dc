#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/detail/sequence_set.hpp>
#include <tracefold/detail/sorting.hpp>
#include <tracefold/stats/rule.hpp>

namespace tracefold::detail {

/// Where one event stands in one trace.
struct occurrence {
  std::uint32_t place;  ///< The event's place among those that are looked at.
  std::size_t first;
  std::size_t last;
  std::size_t count;
};

/// One distinct trace, as the rules see it.
struct trace_outline {
  std::vector<occurrence> events;
  std::size_t length;
  count_type repeats;
};

/// A log in outline, over the events that most traces hold.
struct log_outline {
  std::vector<event_id> events;     ///< By place, the most common first.
  std::vector<count_type> holders;  ///< By place: the traces that hold it.
  std::vector<trace_outline> traces;
  count_type total = 0;
};

/// `trace_at(i)` gives the ids of distinct trace i, which occurs `counts[i]` times.
inline log_outline outline_of(std::size_t events, std::span<const count_type> counts,
                              const std::function<id_span(std::size_t)>& trace_at) {
  std::vector<count_type> holders(events);
  std::vector<std::size_t> last_trace(events, SIZE_MAX);
  for (std::size_t trace = 0; trace < counts.size(); ++trace) {
    for (const event_id id : trace_at(trace)) {
      holders[id] += std::exchange(last_trace[id], trace) != trace ? counts[trace] : 0;
    }
  }
  log_outline made;
  made.events.resize(events);
  std::iota(made.events.begin(), made.events.end(), event_id{0});
  std::erase_if(made.events, [&](event_id id) { return holders[id] == 0; });
  sort_falling(made.events, [&](event_id id) { return holders[id]; });
  made.events.resize(std::min(made.events.size(), max_rule_events));
  std::vector<std::uint32_t> places(events, no_id);
  for (const event_id id : made.events) {
    places[id] = static_cast<std::uint32_t>(made.holders.size());
    made.holders.push_back(holders[id]);
  }
  std::vector<std::size_t> entry_of(made.events.size());
  for (std::size_t trace = 0; trace < counts.size(); ++trace) {
    const id_span ids = trace_at(trace);
    std::vector<occurrence> seen;
    for (std::size_t at = 0; at < ids.size(); ++at) {
      if (const std::uint32_t place = places[ids[at]]; place != no_id) {
        if (entry_of[place] >= seen.size() || seen[entry_of[place]].place != place) {
          entry_of[place] = seen.size();
          seen.push_back({place, at, at, 0});
        }
        seen[entry_of[place]].last = at;
        ++seen[entry_of[place]].count;
      }
    }
    made.traces.push_back({std::move(seen), ids.size(), counts[trace]});
    made.total += counts[trace];
  }
  return made;
}

/// The chance that a log without any rules still gives one.
inline constexpr double rule_significance = 0.01;

}  // namespace tracefold::detail
