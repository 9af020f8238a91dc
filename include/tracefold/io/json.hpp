#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include <tracefold/io/limits.hpp>
#include <tracefold/io/saved_model.hpp>
#include <tracefold/io/source.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io {

inline constexpr std::string_view model_format_name = "tracefold-model";
inline constexpr unsigned model_format_version = 1;

/// `text`, which must be UTF-8, as a JSON string.
inline std::string json_string(std::string_view text) { return nlohmann::json(text).dump(); }

namespace detail {

/// Depends on the values and not on their layout, so reformatting a file does not break it.
inline std::string checksum(const ensemble<nfa<std::string>>& models) {
  std::uint64_t sum = 0;
  const auto add = [&sum](auto... values) {
    ((sum = scramble(sum + 1 + std::uint64_t{values})), ...);
  };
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

/// Thrown inside the reader, and turned into an `error` before it leaves.
struct damaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline std::uint64_t whole_number(const nlohmann::json& value, std::uint64_t bound,
                                  const char* what) {
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() >= bound) {
    throw damaged(concat(what, " is not a whole number below ", bound));
  }
  return value.get<std::uint64_t>();
}

inline const nlohmann::json& array_at(const nlohmann::json& object, const char* key) {
  if (!object.at(key).is_array()) {
    throw damaged(concat('\'', key, "' is not a list"));
  }
  return object.at(key);
}

inline nfa<std::string> automaton_from(const nlohmann::json& object,
                                       const alphabet<std::string>& events) {
  constexpr std::uint64_t any = ~std::uint64_t{0};
  graph_draft draft{whole_number(object.at("states"), max_model_states + 1, "the state count")};
  const auto state = [&](const nlohmann::json& value) {
    return static_cast<state_id>(whole_number(value, draft.states, "a state"));
  };
  for (const auto& [key, points] :
       {std::pair{"initial", &draft.initial}, std::pair{"accepting", &draft.accepting}}) {
    for (const auto& point : array_at(object, key)) {
      points->push_back({state(point.at(0)), whole_number(point.at(1), any, "a count")});
    }
  }
  for (const auto& step : array_at(object, "transitions")) {
    draft.edges.push_back(
        {state(step.at(0)),
         static_cast<event_id>(whole_number(step.at(1), events.size(), "an event")),
         state(step.at(2)), whole_number(step.at(3), any, "a count")});
  }
  return {events, draft};
}

inline ensemble<nfa<std::string>> automata_from(const nlohmann::json& root) {
  alphabet<std::string> events;
  for (const auto& name : array_at(root, "events")) {
    const auto& text = name.get_ref<const std::string&>();
    if (text.empty() || !is_text(text) || events.intern(text) + std::size_t{1} != events.size()) {
      throw damaged("an event is listed twice, or has no name");
    }
  }
  std::vector<nfa<std::string>> members;
  for (const auto& member : array_at(root, "members")) {
    members.push_back(automaton_from(member, events));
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
  ensemble models(std::move(members), std::move(rule));
  if (root.contains("checksum") && root.at("checksum") != checksum(models)) {
    throw damaged(
        "its checksum does not match (remove the checksum after editing a model by hand)");
  }
  return models;
}

inline named_horizons horizons_from(const nlohmann::json& object) {
  const auto horizon = [](const nlohmann::json& value) {
    if (!value.is_number_unsigned() || value == 0) {
      throw damaged("a horizon is not a whole number above 0");
    }
    return value.get<std::size_t>();
  };
  named_horizons horizons{horizon(object.at("k"))};
  for (const auto& [name, k] : object.at("k_for").items()) {
    horizons.k_for[name] = horizon(k);
  }
  return horizons;
}

inline saved_model model_from(const nlohmann::json& root) {
  saved_model model{automata_from(root), root.value("method", "")};
  if (root.contains("k")) {
    model.tail_horizons = horizons_from(root);
  }
  if (root.contains("merged")) {
    for (const auto& state : array_at(root, "merged")) {
      model.merged_states.push_back(static_cast<state_id>(
          whole_number(state, model.automata.best_member().state_count(), "a state")));
    }
  }
  return model;
}

/// The library's message, less its "[json.exception...]" tag.
inline std::string json_cause(const std::exception& problem) {
  const std::string_view text = problem.what();
  return printable(text.substr(text.starts_with("[json") ? text.find(' ') + 1 : 0, 300));
}

/// Parses a file of the named format and version, and makes it a value with `convert(root)`.
template <class Convert>
auto read_versioned(source& input, std::string_view format, unsigned version,
                    const std::string& thing, Convert convert)
    -> result<std::invoke_result_t<Convert, const nlohmann::json&>> {
  const auto text = input.whole(max_model_bytes);
  if (!text) {
    return text.error();
  }
  const std::string is_damaged = "the " + thing + " is damaged: ";
  try {
    const auto root = nlohmann::json::parse(*text, [](int depth, auto /*event*/, auto& /*value*/) {
      return static_cast<std::size_t>(depth) <= max_nesting
                 ? true
                 : throw damaged("it is nested too deeply");
    });
    if (!root.is_object() || root.value("format", "") != format) {
      return input.fail(0, "is not a tracefold " + thing);
    }
    if (const auto found = whole_number(root.at("version"), no_id, "the version");
        found != version) {
      return input.fail(0,
                        concat("has format version ", found, ", which this release does not know"));
    }
    return convert(root);
  } catch (const nlohmann::json::parse_error& problem) {
    return input.fail(line_at(*text, problem.byte - 1), is_damaged + json_cause(problem));
  } catch (const nlohmann::json::exception& problem) {
    return input.fail(0, is_damaged + json_cause(problem));
  } catch (const damaged& problem) {
    return input.fail(0, is_damaged + problem.what());
  }
}

}  // namespace detail

/// The model in tracefold's own format. Equal models give equal bytes.
inline std::string write_json(const saved_model& model) {
  std::string out;
  detail::append(out, "{\n  \"format\": \"", model_format_name,
                 "\",\n  \"version\": ", model_format_version,
                 ",\n  \"method\": ", json_string(model.method), ",\n");
  if (model.tail_horizons) {
    detail::append(out, "  \"k\": ", model.tail_horizons->k,
                   ",\n  \"k_for\": ", nlohmann::json(model.tail_horizons->k_for).dump(), ",\n");
  }
  if (!model.merged_states.empty()) {
    detail::append(out, "  \"merged\": ", nlohmann::json(model.merged_states).dump(), ",\n");
  }
  if (const voting_rule& rule = model.automata.rule(); rule.weights.size() > 1) {
    const nlohmann::json vote{
        {"weights", rule.weights}, {"quorum", rule.quorum}, {"best", rule.best}};
    detail::append(out, "  \"vote\": ", vote.dump(), ",\n");
  }
  out += "  \"events\": ";
  detail::append_array(out, model.automata.events(),
                       [&](const std::string& name) { out += json_string(name); });
  out += ",\n  \"members\": ";
  detail::append_array(out, model.automata.members(),
                       [&](const auto& member) { detail::append_automaton(out, member); });
  detail::append(out, ",\n  \"checksum\": \"", detail::checksum(model.automata), "\"\n}\n");
  return out;
}

/// Reads what `write_json` wrote. A damaged file is an error, never another model.
inline result<saved_model> read_json(source& input) {
  return detail::read_versioned(input, model_format_name, model_format_version, "model",
                                detail::model_from);
}

}  // namespace tracefold::io
