#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/detail/random_stream.hpp>
#include <tracefold/stats/detail/log_comparison.hpp>
#include <tracefold/traces/timed_log.hpp>

namespace tracefold {

/// For `compare_logs`.
struct compare_options {
  /// The chance, at most, that two logs of the same process give any finding.
  double significance = 0.03;
  /// A log with more events is tested on an even sample of its traces, of about this many.
  std::size_t most_events = 1'000'000;
};

/// What differs between two logs beyond chance, the strongest first. Each step and each event is
/// tested with one value for each trace. Takes O(n log n) in the events that are tested.
template <class Event>
[[nodiscard]] std::vector<finding<Event>> compare_logs(const timed_log<Event>& first,
                                                       const timed_log<Event>& second,
                                                       const compare_options& options = {}) {
  alphabet<Event> events = first.log().events();
  events.absorb(second.log().events());
  events = events.sorted();
  detail::case_measurer measurer(events.size());
  std::vector<std::size_t> traces;  // By case number.
  std::vector<event_id> ids;
  for (const std::size_t side : {0U, 1U}) {
    const timed_log<Event>& timed = side == 0 ? first : second;
    const std::vector<event_id> renamed = events.absorb(timed.log().events());
    constexpr double least_traces = 1000;
    const double share = std::max(static_cast<double>(options.most_events) /
                                      static_cast<double>(timed.log().event_count() + 1),
                                  least_traces / static_cast<double>(timed.log().size() + 1));
    for (std::size_t trace = 0; trace < timed.log().size(); ++trace) {
      if (detail::unit_fraction(detail::derive_seed(side, trace)) < share) {
        ids.clear();
        std::ranges::transform(timed.log().ids(trace), std::back_inserter(ids),
                               [&](event_id id) { return renamed[id]; });
        measurer.add(side, ids, timed.waits(trace));
        traces.push_back(trace);
      }
    }
  }
  const auto spelled = [&](std::optional<event_id> id) {
    return id ? std::optional(events[*id]) : std::nullopt;
  };
  std::vector<finding<Event>> found;
  for (finding<event_id>& one :
       detail::log_comparison(std::move(measurer)).findings(options.significance)) {
    for (std::size_t& example : one.examples) {
      example = traces[example];
    }
    found.push_back({one.kind, one.is_step, spelled(one.from), spelled(one.event), one.sizes, one.p,
                     one.example_log, one.examples, one.joined});
  }
  return found;
}

}  // namespace tracefold
