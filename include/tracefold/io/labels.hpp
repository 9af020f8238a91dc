#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tracefold/io/text.hpp>
#include <tracefold/traces/label.hpp>

namespace tracefold::io {

/// Reads 1/0, +/- and true/false in any letter case, and `?` or -1 for a label that is not known.
inline std::optional<label> parse_label(std::string_view text) {
  if (text == "1" || text == "+") {
    return label::positive;
  }
  if (text == "0" || text == "-") {
    return label::negative;
  }
  if (text == "?" || text == "-1") {
    return label::none;
  }
  const std::string word = detail::lower_case(text);
  if (word == "true" || word == "false") {
    return word == "true" ? label::positive : label::negative;
  }
  return std::nullopt;
}

}  // namespace tracefold::io
