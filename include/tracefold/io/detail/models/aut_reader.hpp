#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <tracefold/io/detail/text/strings.hpp>

namespace tracefold::io::detail {

/// "(NUMBER, TEXT, NUMBER)", where the text may hold commas.
struct aut_triple {
  std::uint64_t first;
  std::string_view middle;
  std::uint64_t last;
};

inline std::optional<aut_triple> parse_triple(std::string_view line) {
  const std::size_t left = line.find(',');
  const std::size_t right = line.rfind(',');
  if (!line.starts_with('(') || !line.ends_with(')') || left == right) {
    return std::nullopt;
  }
  const auto first = parse_number(trimmed(line.substr(1, left - 1)));
  const auto last = parse_number(trimmed(line.substr(right + 1, line.size() - right - 2)));
  std::string_view middle = trimmed(line.substr(left + 1, right - left - 1));
  if (middle.size() >= 2 && middle.starts_with('"') && middle.ends_with('"')) {
    middle = middle.substr(1, middle.size() - 2);
  }
  return first && last ? std::optional(aut_triple{*first, middle, *last}) : std::nullopt;
}

}  // namespace tracefold::io::detail
