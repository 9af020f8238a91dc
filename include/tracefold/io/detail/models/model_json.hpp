#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/io/detail/models/profile_json.hpp>
#include <tracefold/io/detail/models/reading_json.hpp>
#include <tracefold/io/detail/models/versioned_json.hpp>

namespace tracefold::io::detail {

/// The keys that version 3 of the format adds.
inline nlohmann::json extras_json(const saved_model& model) {
  nlohmann::json extras = nlohmann::json::object();
  if (model.profile) {
    extras["profile"] = profile_json(*model.profile, model.automata.events());
  }
  if (model.reading) {
    extras["reading"] = reading_json(*model.reading);
  }
  return extras;
}

/// Depends on the values and not on their layout, so reformatting a file does not break it.
inline std::string checksum(const ensemble<nfa<std::string>>& models, event_naming naming,
                            const nlohmann::json& extras) {
  std::uint64_t sum = naming == event_naming::lifecycle ? 1 : 0;
  const auto add = [&sum](auto... values) { ((sum = add_to_checksum(sum, values)), ...); };
  for (const std::string& name : models.events()) {
    add(name.size());
    for (const char byte : name) {
      add(static_cast<unsigned char>(byte));
    }
  }
  add(std::bit_cast<std::uint64_t>(models.rule().quorum), models.rule().best);
  for (const double weight : models.rule().weights) {
    add(std::bit_cast<std::uint64_t>(weight));
  }
  for (const auto& model : models.members()) {
    for (const auto points : {model.structure().initial(), model.structure().accepting()}) {
      add(points.size());
      for (const endpoint& point : points) {
        add(point.state, point.count);
      }
    }
    add(model.state_count(), model.transition_count());
    model.structure().for_each_edge(
        [&](const edge& step) { add(step.source, step.event, step.target, step.count); });
  }
  for (const char byte : extras.empty() ? "" : extras.dump()) {
    add(static_cast<unsigned char>(byte));
  }
  return std::to_string(sum);
}

/// Appends `[a, b]`, with `write(value)` appending each.
template <class Values, class Write>
void append_array(std::string& out, const Values& values, Write write) {
  const char* before = "";
  out += '[';
  for (const auto& value : values) {
    out += std::exchange(before, ", ");
    write(value);
  }
  out += ']';
}

inline void append_automaton(std::string& out, const nfa<std::string>& model) {
  const auto endpoint_pair = [&](const endpoint& point) {
    append(out, '[', point.state, ", ", point.count, ']');
  };
  append(out, "{\n  \"states\": ", model.state_count(), ",\n  \"initial\": ");
  append_array(out, model.structure().initial(), endpoint_pair);
  out += ",\n  \"accepting\": ";
  append_array(out, model.structure().accepting(), endpoint_pair);
  out += ",\n  \"transitions\": [";
  const char* before = "\n    [";
  model.structure().for_each_edge([&](const edge& step) {
    append(out, std::exchange(before, ",\n    ["), step.source, ',', step.event, ',', step.target,
           ',', step.count, ']');
  });
  out += "\n  ]}";
}

/// Row `i`, which must have `Size` numbers.
template <std::size_t Size>
std::span<const std::uint64_t, Size> row_of(const number_table& table, std::size_t i) {
  if (table[i].size() != Size) [[unlikely]] {
    throw damaged(concat("an entry has ", table[i].size(), " numbers where ", Size, " belong"));
  }
  return table[i].first<Size>();
}

inline nfa<std::string> automaton_from(const json_document& document, const nlohmann::json& object,
                                       const alphabet<std::string>& events) {
  graph_draft draft{whole_number(object.at("states"), max_model_states + 1, "the state count")};
  const auto state = [&](std::uint64_t value) {
    return static_cast<state_id>(number_below(value, draft.states, "a state"));
  };
  const auto count = [](std::uint64_t value) {
    return number_below(value, number_table::null, "a count");
  };
  for (const auto& [key, points] :
       {std::pair{"initial", &draft.initial}, std::pair{"accepting", &draft.accepting}}) {
    const number_table& table = document.table_at(object, key);
    for (std::size_t i = 0; i < table.size(); ++i) {
      const auto point = row_of<2>(table, i);
      points->push_back({state(point[0]), count(point[1])});
    }
  }
  const number_table& table = document.table_at(object, "transitions");
  draft.edges.reserve(table.size());
  for (std::size_t i = 0; i < table.size(); ++i) {
    const auto step = row_of<4>(table, i);
    draft.edges.push_back({state(step[0]),
                           static_cast<event_id>(number_below(step[1], events.size(), "an event")),
                           state(step[2]), count(step[3])});
  }
  return {events, draft};
}

inline ensemble<nfa<std::string>> automata_from(const json_document& document) {
  const nlohmann::json& root = document.root();
  const alphabet<std::string> events = events_from(root);
  std::vector<nfa<std::string>> members;
  for (const auto& member : array_at(root, "members")) {
    members.push_back(automaton_from(document, member, events));
  }
  voting_rule rule;
  if (members.size() != 1) {
    const auto& vote = root.at("vote");
    rule = {array_at(vote, "weights").get<std::vector<double>>(), vote.at("quorum").get<double>(),
            whole_number(vote.at("best"), no_id, "the best member")};
  }
  if (rule.weights.size() != members.size() || !rule.is_valid()) {
    throw damaged("its vote does not fit its members");
  }
  return {std::move(members), std::move(rule)};
}

inline saved_model model_from(const json_document& document) {
  const nlohmann::json& root = document.root();
  saved_model model{automata_from(document), root.value("method", "")};
  model.naming = naming_from(root);
  if (root.contains("profile")) {
    model.profile = profile_from(root.at("profile"), model.automata.events());
  }
  if (root.contains("reading")) {
    model.reading = reading_from(root.at("reading"));
  }
  if (root.contains("checksum") &&
      root.at("checksum") != checksum(model.automata, model.naming, extras_json(model))) {
    throw damaged(
        "its checksum does not match (remove the checksum after editing a model by hand)");
  }
  if (root.contains("k")) {
    model.tail_horizons = horizons_from(root);
  }
  if (root.contains("merged")) {
    const number_table& merged = document.table_at(root, "merged");
    for (std::size_t i = 0; i < merged.size(); ++i) {
      model.merged_states.push_back(static_cast<state_id>(number_below(
          row_of<1>(merged, i)[0], model.automata.best_member().state_count(), "a state")));
    }
  }
  return model;
}

}  // namespace tracefold::io::detail
