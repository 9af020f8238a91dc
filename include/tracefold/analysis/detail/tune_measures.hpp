#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>
#include <variant>
#include <vector>

#include <tracefold/analysis/detail/horizon_search.hpp>
#include <tracefold/analysis/precision.hpp>
#include <tracefold/analysis/tune_options.hpp>

namespace tracefold::detail {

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

}  // namespace tracefold::detail
