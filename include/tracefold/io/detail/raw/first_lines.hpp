#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/raw/line_parts.hpp>

namespace tracefold::io::detail {

/// Calls `visit(line)` for the lines of `texts` that are not blank, until it returns false.
template <class Visit>
void for_each_line_of(std::span<const std::string_view> texts, Visit visit) {
  for (const std::string_view whole : texts) {
    const char line_end = whole.find('\n') == std::string_view::npos ? '\r' : '\n';
    for (std::string_view text = without_byte_order_mark(whole); !text.empty();) {
      std::string_view line = text.substr(0, text.find(line_end));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      line.remove_suffix(line.ends_with('\r') ? 1 : 0);
      if (!trimmed(line).empty() && !visit(line)) {
        return;
      }
    }
  }
}

inline std::vector<std::string_view> first_lines(std::span<const std::string_view> texts,
                                                 std::size_t most) {
  std::vector<std::string_view> lines;
  for_each_line_of(texts, [&](std::string_view line) {
    lines.push_back(line);
    return lines.size() < most;
  });
  return lines;
}

/// Calls `visit(line, parts)` for each of the first `most` lines, unless it goes on from the line
/// before.
template <class Visit>
void for_each_first_line(std::span<const std::string_view> texts, const line_header& header,
                         std::size_t most, Visit visit) {
  for_each_line_of(texts, [&](std::string_view line) {
    if (const line_parts parts = split_line(line, header); !is_continuation(line, parts, header)) {
      visit(line, parts);
    }
    return --most != 0;
  });
}

}  // namespace tracefold::io::detail
