#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/raw/line_parts.hpp>

namespace tracefold::io::detail {

/// `line` without a terminal's colour codes, and with plain spaces for no-break ones. If it has
/// any, the result is in `room`.
inline std::string_view without_decoration(std::string_view line, std::string& room) {
  constexpr std::string_view colour = "\x1B[";
  constexpr std::string_view no_break = "\xC2\xA0";
  if (line.find(colour) == std::string_view::npos &&
      line.find(no_break) == std::string_view::npos) {
    return line;
  }
  for (room.clear(); !line.empty(); line.remove_prefix(1)) {
    if (line.starts_with(colour)) {
      line.remove_prefix(
          std::min(line.find_first_not_of("0123456789;", colour.size()), line.size() - 1));
    } else if (line.starts_with(no_break)) {
      room += ' ';
      line.remove_prefix(1);
    } else {
      room += line[0];
    }
  }
  return room;
}

/// Calls `visit(line)` for the lines of `texts` that are not blank, until it returns false.
template <class Visit>
void for_each_line_of(std::span<const std::string_view> texts, Visit visit) {
  std::string room;
  for (const std::string_view whole : texts) {
    const char line_end = whole.find('\n') == std::string_view::npos ? '\r' : '\n';
    for (std::string_view text = without_byte_order_mark(whole); !text.empty();) {
      std::string_view line = text.substr(0, text.find(line_end));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      line.remove_suffix(line.ends_with('\r') ? 1 : 0);
      line = without_decoration(line, room);
      if (!trimmed(line).empty() && !visit(line)) {
        return;
      }
    }
  }
}

inline std::vector<std::string> first_lines(std::span<const std::string_view> texts,
                                            std::size_t most) {
  std::vector<std::string> lines;
  for_each_line_of(texts, [&](std::string_view line) {
    lines.emplace_back(line);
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
