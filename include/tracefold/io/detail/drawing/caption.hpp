#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/detail/sorting.hpp>
#include <tracefold/io/detail/core_helpers.hpp>
#include <tracefold/io/detail/drawing/flow.hpp>
#include <tracefold/io/drawing_options.hpp>
#include <tracefold/io/wording.hpp>

namespace tracefold::io::detail {

/// The chance that a walk by the counts of `whole` takes only arrows that are shown.
inline double chance_of_staying(const flow& whole) {
  constexpr int longest_walk = 2000;
  const std::vector<count_type> leaving = whole.totals(&flow_arrow::from);
  std::vector<const flow_arrow*> shown;
  for (const flow_arrow& one : whole.arrows) {
    if (one.is_shown && !one.is_shortcut && one.count != 0) {
      shown.push_back(&one);
    }
  }
  std::map<std::uint32_t, double> chances = {{flow::start, 1}};
  double ended = 0;
  for (int step = 0; step < longest_walk && !chances.empty(); ++step) {
    std::map<std::uint32_t, double> next;
    for (const flow_arrow* one : shown) {
      if (const auto here = chances.find(one->from); here != chances.end() && here->second > 1e-9) {
        (one->to == flow::end ? ended : next[one->to]) += here->second *
                                                          static_cast<double>(one->count) /
                                                          static_cast<double>(leaving[one->from]);
      }
    }
    chances = std::move(next);
  }
  return std::min(ended, 1.0);
}

/// The share of `traces` that take only shown arrows of the map `whole`.
inline double share_staying(const flow& whole, const alphabet<std::string>& events,
                            const variants<std::string>& traces) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> shown;
  for (const flow_arrow& one : whole.arrows) {
    if (one.is_shown && !one.is_shortcut) {
      shown.emplace(one.from, one.to);
    }
  }
  count_type staying = 0;
  for (std::size_t trace = 0; trace < traces.log.size(); ++trace) {
    std::uint32_t box = flow::start;
    const bool stays = std::ranges::all_of(traces.log.ids(trace), [&](event_id id) {
      const std::uint32_t from =
          std::exchange(box, flow::first_box + events.id_of(traces.log.events()[id]));
      return shown.contains({from, box});
    });
    staying += stays && shown.contains({box, flow::end}) ? traces.counts[trace] : 0;
  }
  return static_cast<double>(staying) / static_cast<double>(traces.total());
}

/// Says which events have no box or arrow, the most common first.
inline std::string hidden_events_text(const flow& part, const alphabet<std::string>& events) {
  std::map<event_id, count_type> hidden;
  for (const flow_arrow& one : part.arrows) {
    part.for_each_event(one, [&](event_id event, count_type count) { hidden[event] += count; });
  }
  for (const flow_arrow& one : part.arrows) {
    part.for_each_event(
        one, [&](event_id event, count_type) { one.is_shown ? hidden.erase(event) : 0; });
  }
  std::vector<std::pair<event_id, count_type>> listed(hidden.begin(), hidden.end());
  sort_falling(listed, [](const auto& one) { return one.second; });
  std::vector<std::string_view> names;
  names.reserve(listed.size());
  for (const auto& [event, count] : listed) {
    names.emplace_back(events[event]);
  }
  return names.empty() ? ""
                       : concat(names.size() == 1 ? ", with the event " : ", with the events ",
                                quote_all(names, 3));
}

/// What a picture of `part` shows of a model with these `cases` and `all_events`, and what it
/// hides.
inline std::string coverage_text(const flow& part, const alphabet<std::string>& events,
                                 const drawing_options& options, count_type cases,
                                 count_type all_events) {
  count_type shown_events = 0;
  std::size_t hidden = 0;
  for (const flow_arrow& one : part.arrows) {
    part.for_each_event(one, [&](event_id, count_type count) {
      shown_events += one.is_shown && !one.is_shortcut ? count : 0;
    });
    hidden += one.is_shown || one.is_shortcut ? 0 : 1;
  }
  const std::string of_events = concat(
      percent_text(std::min(1.0, static_cast<double>(shown_events) /
                                     static_cast<double>(std::max<count_type>(all_events, 1)))),
      " of the ", count_text(all_events), " events");
  const std::string of_cases =
      concat(" of the ", count_text(cases), cases == 1 ? " case" : " cases");
  std::string text;
  if (options.focus) {
    text = concat("Shows what comes before and after ", quote(*options.focus),
                  cases == 0 ? "" : ": " + of_events, '.');
  } else if (cases != 0) {
    const bool is_counted = part.is_map && options.traces != nullptr && options.traces->is_whole;
    const std::string share = hidden == 0 ? "100%"
                              : is_counted
                                  ? percent_text(share_staying(part, events, *options.traces))
                                  : "about " + percent_text(chance_of_staying(part));
    text = concat("Shows ", share, of_cases, " from start to end, and ", of_events, '.');
  }
  if (hidden != 0) {
    append(text, " Hidden: ", count_text(hidden), cases == 0 ? "" : " rarer",
           hidden == 1 ? " arrow" : " arrows", hidden_events_text(part, events), '.');
  }
  return std::string(trimmed(text));
}

}  // namespace tracefold::io::detail
