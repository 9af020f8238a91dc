#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/io/detail/logs/saved_reading.hpp>
#include <tracefold/io/detail/models/versioned_json.hpp>

namespace tracefold::io::detail {

// Each pair of functions writes and reads one type of member of `read_options`.

template <class Value>
nlohmann::json option_json(const Value& value) {
  return value;
}

template <class Value>
void load_option(const nlohmann::json& saved, Value& value) {
  saved.get_to(value);
}

inline void load_option(const nlohmann::json& saved, date_order& order) {
  order = static_cast<date_order>(whole_number(
      saved, static_cast<std::uint64_t>(date_order::year_first) + 1, "the date order"));
}

inline nlohmann::json option_json(const std::vector<line_template>& templates) {
  nlohmann::json rows = nlohmann::json::array();
  for (const line_template& one : templates) {
    rows.push_back(nlohmann::json::array({one.name, one.text}));
  }
  return rows;
}

inline void load_option(const nlohmann::json& saved, std::vector<line_template>& templates) {
  for (const auto& row : saved) {
    templates.push_back({row.at(0).get<std::string>(), row.at(1).get<std::string>()});
  }
}

inline nlohmann::json option_json(const std::optional<line_header>& header) {
  return {{"has_time", header->has_time},
          {"bars", header->bars},
          {"closer", std::string(header->closer == 0 ? 0 : 1, header->closer)}};
}

inline void load_option(const nlohmann::json& saved, std::optional<line_header>& header) {
  header = {saved.at("has_time").get<bool>(),
            whole_number(saved.at("bars"), max_field_bytes, "the number of bars"),
            saved.at("closer").get<std::string>()[0]};
}

inline nlohmann::json option_json(const trace_shaping& shaping) {
  return {{"keep", shaping.keep}, {"drop", shaping.drop},     {"end_at", shaping.end_at},
          {"idle", shaping.idle}, {"window", shaping.window}, {"mines", shaping.mines}};
}

inline void load_option(const nlohmann::json& saved, trace_shaping& shaping) {
  using names = std::vector<std::string>;
  shaping = {saved.at("keep").get<names>(),    saved.at("drop").get<names>(),
             saved.at("end_at").get<names>(),  saved.at("idle").get<double>(),
             saved.at("window").get<double>(), saved.at("mines").get<bool>()};
}

inline nlohmann::json reading_json(const read_options& options) {
  nlohmann::json object{
      {"log_format",
       log_format_names[static_cast<std::size_t>(options.format.value_or(log_format::lines))]}};
  for_each_saved_option([&, plain = read_options()](const char* key, auto member) {
    if (!(options.*member == plain.*member)) {
      object[key] = option_json(options.*member);
    }
  });
  return object;
}

inline std::shared_ptr<const read_options> reading_from(const nlohmann::json& object) {
  const auto* format =
      std::ranges::find(log_format_names, object.at("log_format").get<std::string>());
  if (format == log_format_names.end()) {
    throw damaged("the format of its log is not known");
  }
  read_options options{.format = static_cast<log_format>(format - log_format_names.begin())};
  for_each_saved_option([&](const char* key, auto member) {
    if (object.contains(key)) {
      load_option(object.at(key), options.*member);
    }
  });
  return std::make_shared<const read_options>(std::move(options));
}

}  // namespace tracefold::io::detail
