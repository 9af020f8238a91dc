#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

#include <tracefold/analysis/detail/horizon_search.hpp>
#include <tracefold/analysis/detail/marked_events.hpp>
#include <tracefold/analysis/detail/tune_measures.hpp>
#include <tracefold/analysis/precision.hpp>
#include <tracefold/analysis/through.hpp>
#include <tracefold/analysis/tune_options.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/reduce/reduce.hpp>
#include <tracefold/tails/mk_tails.hpp>

namespace tracefold {

/// Picks the horizons that best meet a goal. `table` and `meter` must be of the same log, and the
/// table must have been counted with k at `options.max_k` or more. Every plain k up to that is a
/// candidate. The search stops after `options.work`.
template <class Event, class Horizons>
[[nodiscard]] tune_result<Event> tune(const tail_table<Event, Horizons>& table,
                                      const precision_meter<Event>& meter,
                                      const tune_options<Event>& options) {
  detail::require(options.max_k >= 1 && options.max_k <= 64, "max_k must be from 1 to 64");
  const alphabet<Event> events = table.events().sorted();
  const auto evaluate = [&](const detail::assignment& ks, std::size_t most_size) {
    const auto model =
        reduce(table.model_for(detail::assigned_horizons<Event>{&events, &ks}), {options.level})
            .model;
    return model.size() > most_size ? std::nullopt
                                    : std::optional(detail::evaluate_model(model, meter, options));
  };
  const auto* precise = std::get_if<reach_precision>(&options.goal);
  const auto* small = std::get_if<stay_within>(&options.goal);
  // The work of one candidate, in transitions: a fixed part, and parts for its events, for
  // measuring it and for building it.
  const std::size_t cost =
      1000 + 5 * events.size() + meter.prefix_count() / 8 + table.model().transition_count();
  detail::horizon_search search(
      {events.size(), static_cast<std::uint32_t>(options.max_k),
       precise != nullptr ? precise->precision : 1,
       small != nullptr ? std::optional(small->size) : std::nullopt,
       static_cast<std::size_t>(options.work / cost), options.threads, options.control},
      evaluate);
  search.run(detail::marks_of(events, options.sensitive));

  const detail::assignment& best = search.best();
  tune_result<Event> found{
      search.meets_goal(search.known().at(best)), best.back(), {}, search.known().at(best)};
  for (event_id id = 0; id < events.size(); ++id) {
    if (best[id] != best.back()) {
      found.k_for.emplace_back(events[id], best[id]);
    }
  }
  for (std::uint32_t k = 1; k <= options.max_k; ++k) {
    found.plain.push_back(search.known().at(search.plain(k)));
  }
  found.front = detail::pareto_front(search.known());
  found.stopped =
      options.control.stop.stop_requested() ? stop_reason::cancelled : stop_reason::finished;
  return found;
}

/// The same from a log, which is read once.
template <class Event, class Index, class Allocator>
[[nodiscard]] tune_result<Event> tune(const trace_log<Event, Index, Allocator>& log,
                                      const tune_options<Event>& options) {
  return tune(make_tail_table(log, horizons<Event>(options.max_k)), precision_meter(log), options);
}

}  // namespace tracefold
