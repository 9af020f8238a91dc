#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/json.hpp>
#include <tracefold/io/parallel_lines.hpp>

namespace tracefold::io {

inline constexpr std::string_view tails_format_name = "tracefold-tails";
inline constexpr unsigned tails_format_version = 1;

/// A tail table with its horizons, as a file holds it.
struct saved_table {
  named_horizons horizons;
  read_table counted{tail_table<std::string>(horizons.policy())};
};

namespace detail {

/// Of the values, in the library's own compact layout, so that reformatting does not break it.
inline std::string tails_checksum(const nlohmann::json& content) {
  std::uint64_t sum = 0;
  for (const char byte : content.dump()) {
    sum = scramble(sum + 1 + static_cast<unsigned char>(byte));
  }
  return std::to_string(sum);
}

inline saved_table table_from(const nlohmann::json& root) {
  const auto& content = root.at("table");
  if (root.at("checksum") != tails_checksum(content)) {
    throw damaged("its checksum does not match");
  }
  saved_table saved{horizons_from(content)};
  for (const auto& name : array_at(content, "events")) {
    saved.counted.table.intern(name.get_ref<const std::string&>());
  }
  read_summary& summary = saved.counted.summary;
  summary.formats = {"tails"};
  summary.distinct_traces.give_up();
  for (const auto& entry : array_at(content, "tails")) {
    std::vector<event_id> tail;
    for (const auto& id : entry.at(0)) {
      tail.push_back(id.is_null() ? end_of_trace<>
                                  : static_cast<event_id>(whole_number(
                                        id, saved.counted.table.events().size(), "an event")));
    }
    const count_type count = whole_number(entry.at(1), ~count_type{0}, "a count");
    if (tail.size() < 2 || tail.size() - 1 > saved.counted.table.policy().max_k()) {
      throw damaged("a tail does not fit the horizons");
    }
    saved.counted.table.add_tail(tail, count);
    (tail[0] == end_of_trace<> ? summary.traces : summary.events) += count;
  }
  return saved;
}

}  // namespace detail

/// The table as versioned JSON. Equal tables give equal bytes.
inline std::string write_tails(const saved_table& saved) {
  const auto& table = saved.counted.table;
  alphabet<std::string> events = table.events().sorted();
  const auto renamed = events.absorb(table.events());
  std::map<std::vector<event_id>, count_type> sorted;
  table.for_each_tail([&](std::vector<event_id> tail, count_type count) {
    for (event_id& id : tail) {
      id = id == end_of_trace<> ? id : renamed[id];
    }
    sorted[std::move(tail)] += count;
  });
  nlohmann::json content{{"k", saved.horizons.k},
                         {"k_for", saved.horizons.k_for},
                         {"events", std::vector(events.begin(), events.end())},
                         {"tails", nlohmann::json::array()}};
  for (const auto& [tail, count] : sorted) {
    nlohmann::json ids = nlohmann::json::array();
    for (const event_id id : tail) {
      ids.push_back(id == end_of_trace<> ? nlohmann::json() : nlohmann::json(id));
    }
    content["tails"].push_back(nlohmann::json::array({std::move(ids), count}));
  }
  return detail::concat(R"({"format": ")", tails_format_name, R"(", "version": )",
                        tails_format_version, R"(, "checksum": ")", detail::tails_checksum(content),
                        "\",\n\"table\": ", content.dump(), "}\n");
}

/// Reads what `write_tails` wrote. A damaged file is an error.
inline result<saved_table> read_tails(source& input) {
  return detail::read_versioned(input, tails_format_name, tails_format_version, "tail table",
                                detail::table_from);
}

}  // namespace tracefold::io
