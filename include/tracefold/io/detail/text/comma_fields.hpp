#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/text/unicode.hpp>

namespace tracefold::io::detail {

/// The fields between the commas of `line`, trimmed. Empty ones, with which spreadsheets pad rows,
/// are left out.
inline std::vector<std::string_view> split_at_commas(std::string_view line) {
  std::vector<std::string_view> fields;
  while (!line.empty()) {
    const std::string_view field = line.substr(0, line.find(','));
    line.remove_prefix(std::min(field.size() + 1, line.size()));
    if (!trimmed(field).empty()) {
      fields.push_back(trimmed(field));
    }
  }
  return fields;
}

}  // namespace tracefold::io::detail
