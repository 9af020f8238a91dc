#pragma once

#include <string>
#include <string_view>

#include <tracefold/io/detail/models/tails_json.hpp>
#include <tracefold/io/detail/models/versioned_json.hpp>
#include <tracefold/io/parallel_lines.hpp>

namespace tracefold::io {

/// The `format` of a saved tail table.
inline constexpr std::string_view tails_format_name = "tracefold-tails";
/// The newest `version` that `read_tails` knows. `write_tails` writes the oldest that holds the
/// table.
inline constexpr unsigned tails_format_version = 2;

/// The table as versioned JSON. Equal tables give equal bytes. Takes O(m * k) for m tails.
/// Ask `check_model_size` before the text replaces an earlier file.
inline std::string write_tails(const saved_table& saved) {
  const auto& table = saved.counted.table;
  alphabet<std::string> events = table.events().sorted();
  const auto renamed = events.absorb(table.events());
  const std::string text =
      detail::table_text(saved.horizons, events, detail::sorted_tails(table, renamed));
  const event_naming naming = saved.counted.summary.naming;
  return detail::concat(
      R"({"format": ")", tails_format_name, R"(", "version": )", detail::version_for(naming),
      naming == event_naming::lifecycle ? R"(, "naming": "lifecycle")" : "", R"(, "checksum": ")",
      detail::tails_checksum(text, naming), "\",\n\"table\": ", text, "}\n");
}

/// Reads what `write_tails` wrote, in linear time. A damaged file is an error.
inline result<saved_table> read_tails(source& input) {
  return detail::read_versioned(
      input, {tails_format_name, tails_format_version, "tail table", {{"tails", 2, 2}}},
      detail::table_from);
}

}  // namespace tracefold::io
