#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/models/exchange.hpp>

namespace tracefold::io::detail {

inline std::vector<std::string> openfst_names(const nfa<std::string>& model) {
  return escaped_names(model, " ", [](std::string_view name) { return name == "<eps>"; });
}

inline std::vector<std::string_view> openfst_columns(std::string_view line) {
  std::vector<std::string_view> words;
  while (!(line = trimmed(line)).empty()) {
    words.push_back(line.substr(0, line.find_first_of(" \t")));
    line.remove_prefix(words.back().size());
  }
  return words;
}

}  // namespace tracefold::io::detail
