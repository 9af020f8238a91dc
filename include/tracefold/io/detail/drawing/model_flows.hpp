#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/analysis/detail/counts.hpp>
#include <tracefold/detail/sorting.hpp>
#include <tracefold/io/detail/core_helpers.hpp>
#include <tracefold/io/detail/drawing/flow.hpp>
#include <tracefold/io/drawing_options.hpp>
#include <tracefold/io/saved_model.hpp>

namespace tracefold::io::detail {

/// By state: the count of each event that enters it, where `no_id` stands for the start.
inline std::vector<std::map<event_id, count_type>> arrivals_of(const graph<>& model) {
  std::vector<std::map<event_id, count_type>> arrivals(model.state_count());
  for (const endpoint& point : model.initial()) {
    arrivals[point.state][no_id] += point.count;
  }
  model.for_each_edge([&](const edge& step) { arrivals[step.target][step.event] += step.count; });
  return arrivals;
}

/// The arrows of a map, by their two boxes.
using step_arrows = std::map<std::pair<std::uint32_t, std::uint32_t>, flow_arrow>;

inline flow_arrow& arrow_of(step_arrows& arrows, event_id from, event_id to) {
  const std::pair ends(from == no_id ? flow::start : flow::first_box + from,
                       to == no_id ? flow::end : flow::first_box + to);
  return arrows.try_emplace(ends, flow_arrow{ends.first, ends.second}).first->second;
}

inline event_id id_in(const nfa<std::string>& model, const std::optional<std::string>& name) {
  return name ? model.events().id_of(*name) : no_id;
}

/// Works the steps out from a model's counts, and tells whether that is exact. It is where each
/// state has one event before it or one after it. Otherwise the two are taken to be independent.
inline bool derive_steps(const graph<>& model, step_arrows& arrows) {
  const auto arrivals = arrivals_of(model);
  const std::vector<count_type> ends = end_counts(model);
  std::map<std::pair<event_id, event_id>, double> counts;
  bool is_exact = true;
  for (state_id state = 0; state < model.state_count(); ++state) {
    std::map<event_id, count_type> departures;
    count_type visits = ends[state];
    for (const auto& step : model.arcs(state)) {
      departures[step.event] += step.count;
      visits += step.count;
    }
    departures[no_id] = ends[state];
    std::erase_if(departures, [](const auto& one) { return one.second == 0; });
    is_exact &= arrivals[state].size() <= 1 || departures.size() <= 1;
    for (const auto& [from, entering] : arrivals[state]) {
      for (const auto& [to, leaving] : departures) {
        const double count = static_cast<double>(entering) * static_cast<double>(leaving) /
                             static_cast<double>(visits);
        if (count >= 0.1) {
          counts[{from, to}] += count;
        }
      }
    }
  }
  for (const auto& [step, count] : counts) {
    arrow_of(arrows, step.first, step.second).count =
        static_cast<count_type>(std::max(1.0, std::round(count)));
  }
  return is_exact;
}

/// The steps of the model's log, as far as its profile has them.
inline step_arrows profiled_steps(const saved_model& saved) {
  step_arrows arrows;
  const nfa<std::string>& model = saved.automata.best_member();
  for (const auto& step :
       saved.profile ? std::span(saved.profile->steps) : std::span<const log_step<std::string>>()) {
    flow_arrow& one = arrow_of(arrows, id_in(model, step.from), id_in(model, step.to));
    one.count = step.count;
    one.waits = step.waits;
    one.time = step.waits.total();
  }
  return arrows;
}

/// The colour of the events that have a higher k.
inline constexpr std::string_view raised_colour = "#d55e00";

inline bool is_raised(const saved_model& saved, event_id event) {
  const auto& horizons = saved.tail_horizons;
  const std::string& name = saved.automata.events()[event];
  return horizons && horizons->k_for.contains(name) && horizons->k_for.at(name) > horizons->k;
}

/// A box for each event.
inline flow event_flow(const saved_model& saved, const drawing_options& options) {
  const nfa<std::string>& model = saved.automata.best_member();
  flow made{flow::first_box + model.events().size(), true};
  step_arrows arrows = profiled_steps(saved);
  made.is_estimated = arrows.empty() && !derive_steps(model.structure(), arrows);
  for (const step_note& note : options.notes) {
    flow_arrow& one = arrow_of(arrows, id_in(model, note.from), id_in(model, note.to));
    append(one.note, one.note.empty() ? "" : "\n", note.text);
    one.colour = note.colour;
  }
  for (auto& [ends, one] : arrows) {
    made.arrows.push_back(std::move(one));
  }
  return made;
}

/// Gives `one` the waits of the steps that its transitions take part in.
inline void add_waits(flow_arrow& one, const std::map<event_id, count_type>& arrivals,
                      const step_arrows& steps) {
  for (const edge& step : one.edges) {
    double weighted_means = 0;
    double weights = 0;
    for (const auto& [from, count] : arrivals) {
      if (const auto found =
              from == no_id ? steps.end()
                            : steps.find({flow::first_box + from, flow::first_box + step.event});
          found != steps.end()) {
        one.waits.merge(found->second.waits);
        weighted_means += static_cast<double>(count) * found->second.time /
                          static_cast<double>(std::max<count_type>(found->second.count, 1));
      }
      weights += static_cast<double>(count);
    }
    one.time += weights == 0 ? 0 : static_cast<double>(step.count) * weighted_means / weights;
  }
}

/// A box for each state. Parallel transitions of one colour share an arrow.
inline flow state_flow(const saved_model& saved, const drawing_options& options) {
  const graph<>& model = saved.automata.best_member().structure();
  flow made{flow::first_box + model.state_count(), false};
  for (const endpoint& point : model.initial()) {
    made.arrows.push_back({flow::start, flow::first_box + point.state, point.count});
  }
  for (const endpoint& point : model.accepting()) {
    made.arrows.push_back({flow::first_box + point.state, flow::end, point.count});
  }
  const step_arrows steps = profiled_steps(saved);
  const bool has_times =
      std::ranges::any_of(steps, [](const auto& step) { return step.second.time > 0; });
  const auto arrivals = arrivals_of(has_times ? model : graph<>());
  for (state_id state = 0; state < model.state_count(); ++state) {
    std::map<std::pair<state_id, std::string>, std::vector<edge>> joined;
    for (const auto& arc : model.arcs(state)) {
      const edge step{state, arc.event, arc.target, arc.count};
      joined[{arc.target, options.edge_colour
                              ? options.edge_colour(step)
                              : std::string(is_raised(saved, arc.event) ? raised_colour : "")}]
          .push_back(step);
    }
    for (auto& [key, edges] : joined) {
      sort_falling(edges, &edge::count);
      flow_arrow& one = made.arrows.emplace_back(flow_arrow{.from = flow::first_box + state,
                                                            .to = flow::first_box + key.first,
                                                            .count = total_count(edges),
                                                            .edges = std::move(edges),
                                                            .colour = key.second});
      if (has_times) {
        add_waits(one, arrivals[state], steps);
      }
    }
  }
  return made;
}

}  // namespace tracefold::io::detail
