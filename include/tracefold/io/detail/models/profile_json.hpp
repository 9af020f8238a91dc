#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tracefold/io/detail/models/versioned_json.hpp>
#include <tracefold/io/wording.hpp>
#include <tracefold/stats/log_profile.hpp>

namespace tracefold::io::detail {

// A profile refers to an event by its place in the model's list, and to a start or an end by null.

inline nlohmann::json step_json(const log_step<std::string>& step,
                                const alphabet<std::string>& events) {
  const auto place = [&](const std::optional<std::string>& name) {
    return name ? nlohmann::json(events.id_of(*name)) : nlohmann::json();
  };
  nlohmann::json row = nlohmann::json::array({place(step.from), place(step.to), step.count});
  if (step.waits.count() != 0) {
    row.push_back(step.waits.exact_total().first);
    row.push_back(step.waits.exact_total().second);
  }
  for (const auto [number, count] : step.waits.buckets()) {
    row.push_back(number);
    row.push_back(count);
  }
  return row;
}

inline nlohmann::json profile_json(const log_profile<std::string>& profile,
                                   const alphabet<std::string>& events) {
  nlohmann::json rules = nlohmann::json::array();
  for (const auto& one :
       map_rules(profile.rules, [&](const std::string& name) { return events.id_of(name); })) {
    rules.push_back(nlohmann::json::array({name_of(one.kind), one.events, one.support}));
    if (one.kind == rule_kind::equation) {
      rules.back().push_back(one.factors);
      rules.back().push_back(one.constant);
    }
  }
  nlohmann::json steps = nlohmann::json::array();
  for (const auto& step : profile.steps) {
    steps.push_back(step_json(step, events));
  }
  const held_out_scores& normal = profile.normal;
  return {{"rules", rules},
          {"steps", steps},
          {"traces", normal.traces},
          {"percentiles", normal.percentiles},
          {"usual_limit", normal.usual_limit},
          {"rule_surprise", normal.rule_surprise}};
}

inline const std::string& event_at(const nlohmann::json& place,
                                   const alphabet<std::string>& events) {
  return events[static_cast<event_id>(whole_number(place, events.size(), "an event"))];
}

inline rule<std::string> rule_from(const nlohmann::json& row, const alphabet<std::string>& events) {
  const auto* kind = std::ranges::find(rule_kind_names, row.at(0).get<std::string>());
  rule<std::string> made{static_cast<rule_kind>(kind - rule_kind_names.begin()),
                         {},
                         whole_number(row.at(2), number_table::null, "a count")};
  for (const auto& place : row.at(1)) {
    made.events.push_back(event_at(place, events));
  }
  if (made.kind == rule_kind::equation) {
    made.factors = row.at(3).get<std::vector<std::int64_t>>();
    made.constant = row.at(4).get<std::int64_t>();
  }
  const auto is_small = [](std::int64_t factor) {
    return factor >= -1'000'000 && factor <= 1'000'000;
  };
  if (kind == rule_kind_names.end() ||
      made.events.size() != (made.kind == rule_kind::equation ? made.factors.size() : 2) ||
      !is_small(made.constant) || !std::ranges::all_of(made.factors, is_small)) {
    throw damaged("a rule does not fit its kind");
  }
  return made;
}

inline log_step<std::string> step_from(const nlohmann::json& row,
                                       const alphabet<std::string>& events) {
  const auto name = [&](std::size_t at) {
    return row.at(at).is_null() ? std::nullopt : std::optional(event_at(row.at(at), events));
  };
  const auto count = [&](std::size_t at) {
    return whole_number(row.at(at), number_table::null, "a count");
  };
  constexpr std::size_t first_bucket = 5;
  std::vector<wait_summary::bucket> buckets;
  for (std::size_t at = first_bucket; at < row.size(); at += 2) {
    buckets.push_back({static_cast<std::uint32_t>(
                           whole_number(row.at(at), wait_summary::last_bucket + 1, "a bucket")),
                       count(at + 1)});
  }
  return {name(0), name(1), count(2),
          buckets.empty() ? wait_summary() : wait_summary(buckets, count(3), count(4))};
}

inline log_profile<std::string> profile_from(const nlohmann::json& object,
                                             const alphabet<std::string>& events) {
  log_profile<std::string> profile;
  alphabet<std::string> ruled;
  for (const auto& row : array_at(object, "rules")) {
    for (const std::string& name : profile.rules.emplace_back(rule_from(row, events)).events) {
      number_below(ruled.intern(name), max_rule_events, "the number of events in rules");
    }
  }
  for (const auto& row : array_at(object, "steps")) {
    profile.steps.push_back(step_from(row, events));
  }
  profile.normal = {array_at(object, "percentiles").get<std::vector<double>>(),
                    whole_number(object.at("traces"), number_table::null, "a count"),
                    object.at("usual_limit").get<double>(),
                    object.at("rule_surprise").get<double>()};
  return profile;
}

}  // namespace tracefold::io::detail
