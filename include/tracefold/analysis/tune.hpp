#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include <tracefold/analysis/horizon_search.hpp>
#include <tracefold/analysis/precision.hpp>
#include <tracefold/analysis/through.hpp>
#include <tracefold/reduce/reduce.hpp>
#include <tracefold/tails/mk_tails.hpp>

namespace tracefold {

/// The smallest model with at least this precision, which is conditional if there are sensitive
/// events.
struct reach_precision {
  double precision;
};

/// The most precise model of at most this `size()`.
struct stay_within {
  std::size_t size;
};

/// The smallest model that rejects all of these traces.
template <class Event>
struct reject_all {
  std::vector<std::vector<Event>> traces;
};

/// The goal of `tune`, and the bounds of its search.
template <class Event>
struct tune_options {
  std::variant<reach_precision, stay_within, reject_all<Event>> goal;
  std::vector<Event> sensitive{};
  std::size_t max_k = 5;
  /// Sizes are measured after this reduction.
  reduction level = reduction::both;
  /// The budget, in prefixes and transitions handled. The result does not depend on `threads`.
  std::uint64_t work = 20'000'000;
  std::size_t threads = 1;
  run_control control{};
};

/// The horizons that `tune` picked: `k` for all events but those in `k_for`.
template <class Event>
struct tune_result {
  /// Whether the goal was met. If not, the rest describes the nearest result.
  bool is_met = false;
  std::size_t k = 1;
  std::vector<std::pair<Event, std::size_t>> k_for{};
  tune_point chosen{};
  /// Plain k-Tails, from k = 1.
  std::vector<tune_point> plain{};
  /// The candidates that no other beats in both size and quality, by size.
  std::vector<tune_point> front{};
  stop_reason stopped = stop_reason::finished;
};

namespace detail {

template <class Event>
struct assigned_horizons {
  const alphabet<Event>* events;
  const assignment* ks;

  std::size_t operator()(const Event& value) const { return (*ks)[*events->find(value)]; }
  [[nodiscard]] std::size_t default_k() const { return ks->back(); }
  [[nodiscard]] std::size_t max_k() const { return std::ranges::max(*ks); }
};

template <class Event>
tune_point evaluate_model(const nfa<Event>& model, const precision_meter<Event>& meter,
                          const tune_options<Event>& options) {
  tune_point point{model.size(), 1};
  if (const auto* bad = std::get_if<reject_all<Event>>(&options.goal)) {
    monitor<Event> watcher(model);
    const auto rejected = std::ranges::count_if(
        bad->traces, [&](const auto& trace) { return !watcher.check(trace).accepted(); });
    if (!bad->traces.empty()) {
      point.quality = static_cast<double>(rejected) / static_cast<double>(bad->traces.size());
    }
    return point;
  }
  const auto measured =
      meter.measure(model, options.sensitive, {.exact_work = 200'000'000, .samples = 2000});
  const precision_result found = measured ? *measured : precision_result{};
  point.quality =
      options.sensitive.empty() ? found.precision : found.conditional.value_or(estimate{}).value;
  return point;
}

inline std::vector<tune_point> pareto_front(const std::map<assignment, tune_point>& known) {
  std::vector<tune_point> points;
  points.reserve(known.size());
  for (const auto& [ks, point] : known) {
    points.push_back(point);
  }
  std::ranges::sort(points, {},
                    [](const tune_point& point) { return std::pair(point.size, -point.quality); });
  std::vector<tune_point> front;
  for (const tune_point& point : points) {
    if (front.empty() || point.quality > front.back().quality) {
      front.push_back(point);
    }
  }
  return front;
}

}  // namespace detail

/// Picks horizons for a goal. Every candidate comes from `table`, whose horizons must be at least
/// `options.max_k`, and every plain k up to that is among them. `meter` is of the same log.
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
