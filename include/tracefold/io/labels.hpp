#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tracefold/io/text.hpp>
#include <tracefold/traces/label.hpp>

namespace tracefold::io {

/// Reads 1/0, +/- and true/false in any letter case, and `?` or -1 for a label that is not known.
/// Linear.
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

/// A label in a column. Where `positive` is given, every other value is negative. An empty one is
/// none. Linear.
inline result<label> read_label(std::string_view text, const std::optional<std::string>& positive) {
  if (text.empty()) {
    return label::none;
  }
  if (positive) {
    return detail::lower_case(text) == detail::lower_case(*positive) ? label::positive
                                                                     : label::negative;
  }
  // In a column, -1 is as often negative as unknown.
  if (const auto known = text == "-1" ? std::nullopt : parse_label(text)) {
    return *known;
  }
  return detail::fault(errc::ambiguous_input,
                       "the label " + quote(text) + " is none of 1/0, +/- and true/false",
                       {"positive"});
}

}  // namespace tracefold::io
