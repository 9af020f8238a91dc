#pragma once

#include <string>
#include <string_view>

#include <tracefold/io/detail/models/model_json.hpp>
#include <tracefold/io/detail/models/versioned_json.hpp>

namespace tracefold::io {

/// The `format` of a saved model.
inline constexpr std::string_view model_format_name = "tracefold-model";
/// The newest `version` that `read_json` knows. `write_json` writes the oldest that holds the
/// model.
inline constexpr unsigned model_format_version = 3;

/// `text`, which must be UTF-8, as a JSON string. Linear.
inline std::string json_string(std::string_view text) { return nlohmann::json(text).dump(); }

/// The model in tracefold's own format. Equal models give equal bytes. Linear.
/// `write_model` also refuses one that is too large to open again.
inline std::string write_json(const saved_model& model) {
  const nlohmann::json extras = detail::extras_json(model);
  std::string out;
  detail::append(out, "{\n  \"format\": \"", model_format_name, "\",\n  \"version\": ",
                 extras.empty() ? detail::version_for(model.naming) : model_format_version,
                 ",\n  \"method\": ", json_string(model.method), ",\n");
  if (model.naming == event_naming::lifecycle) {
    out += "  \"naming\": \"lifecycle\",\n";
  }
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
  for (const auto& [key, value] : extras.items()) {
    detail::append(out, ",\n  ", json_string(key), ": ", value.dump());
  }
  detail::append(out, ",\n  \"checksum\": \"",
                 detail::checksum(model.automata, model.naming, extras), "\"\n}\n");
  return out;
}

/// Reads what `write_json` wrote, in linear time. A damaged file is an error, never another model.
inline result<saved_model> read_json(source& input) {
  return detail::read_versioned(
      input,
      {model_format_name,
       model_format_version,
       "model",
       {{"merged", 1, 0}, {"initial", 3, 1}, {"accepting", 3, 1}, {"transitions", 3, 1}}},
      detail::model_from);
}

}  // namespace tracefold::io
