#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <tracefold/infer/detail/cross_score.hpp>

namespace tracefold {

/// The traces of a log, each scored by the others.
template <class Event>
struct log_ranking {
  std::vector<oddness> traces;     ///< In the order of the log.
  std::vector<rule<Event>> rules;  ///< Those that some `oddness::rule` refers to.
  held_out_scores normal;          ///< Of these scores, for a threshold.
};

/// Ranks a log against itself. It is dealt into ten parts, and each is scored by a model, rules and
/// waits from the other nine, so that a trace is not its own witness. It needs two traces or more.
/// Takes up to ten times as long as `infer_model`.
template <class Event>
[[nodiscard]] result<log_ranking<Event>> rank_log(const timed_log<Event>& timed,
                                                  const infer_options& options = {}) {
  const trace_log<Event>& log = timed.log();
  if (log.size() < 2) {
    return detail::fault(errc::no_traces,
                         "a log needs two traces or more to be ranked against itself");
  }
  alphabet<Event> events = log.events().sorted();
  const std::vector<event_id> ids = events.absorb(log.events());
  trace_log<event_id> numbered = detail::no_variants(events.size()).log;
  std::vector<double> waits;
  for (std::size_t trace = 0; trace < log.size(); ++trace) {
    numbered.add(log.ids(trace), [&](event_id id) { return ids[id]; });
    if (const auto own = timed.waits(trace); !own.empty()) {
      waits.resize(numbered.flat_ids(0, trace).size(), unknown_wait);
      waits.insert(waits.end(), own.begin(), own.end());
    }
  }
  waits.resize(waits.empty() ? 0 : numbered.event_count() + numbered.size(), unknown_wait);
  detail::cross_scores found =
      detail::cross_score({std::move(numbered), std::move(waits)}, options);
  if (options.control.stop.stop_requested()) {
    return detail::cancelled("ranking");
  }
  std::vector<std::pair<double, count_type>> scores;
  scores.reserve(found.traces.size());
  for (const oddness& one : found.traces) {
    scores.emplace_back(one.score, 1);
  }
  return log_ranking<Event>{std::move(found.traces),
                            map_rules(found.rules, [&](event_id id) { return events[id]; }),
                            {detail::percentiles_of(std::move(scores)), log.size()}};
}

}  // namespace tracefold
