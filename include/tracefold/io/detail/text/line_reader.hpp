#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <tracefold/io/detail/text/not_text.hpp>
#include <tracefold/io/detail/text/too_long.hpp>
#include <tracefold/io/limits.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io::detail {

inline bool is_plain_ascii(std::string_view text) {
  unsigned char high = 0;
  for (const char byte : text) {
    high |= static_cast<unsigned char>(byte | (byte - 1));
  }
  return high < 0x80;
}

/// Calls `visit(line, number)`, which returns a `result<>`, for each line less its line end.
/// Lines end at LF or CRLF, or at CR in a file without LF. A line that is not UTF-8 goes to
/// `visit_other` instead.
template <class Visit, class VisitOther>
result<> for_each_line(source& input, Visit visit, VisitOther visit_other) {
  if (auto skipped = input.skip_byte_order_mark(); !skipped) {
    return skipped;
  }
  std::uint64_t number = 1;
  char line_end = '\n';
  for (std::size_t wanted = 1U << 16U;;) {
    const auto text = input.peek(wanted);
    if (!text || text->empty()) {
      return text ? result<>() : text.error();
    }
    if (number == 1 && text->find('\n') == std::string_view::npos &&
        text->find('\r') < text->size() - 1) {
      line_end = '\r';
    }
    std::string_view lines =
        text->size() < wanted ? *text : text->substr(0, text->rfind(line_end) + 1);
    if (lines.empty() && wanted >= max_line_bytes) {
      return input.fail(number, too_long("the line", max_line_bytes));
    }
    wanted *= lines.empty() ? 2U : 1U;
    const std::size_t taken = lines.size();
    const bool is_checked = is_plain_ascii(lines);
    for (; !lines.empty(); ++number) {
      std::string_view line = lines.substr(0, lines.find(line_end));
      lines.remove_prefix(std::min(line.size() + 1, lines.size()));
      line.remove_suffix(line.ends_with('\r') ? 1 : 0);
      if (auto status =
              is_checked || is_text(line) ? visit(line, number) : visit_other(line, number);
          !status) {
        return status;
      }
    }
    input.skip(taken);
  }
}

/// The same, where a line that is not UTF-8 is an error.
template <class Visit>
result<> for_each_line(source& input, Visit visit) {
  return for_each_line(input, visit, [&](std::string_view line, std::uint64_t number) -> result<> {
    return input.fail(number, not_text(line));
  });
}

}  // namespace tracefold::io::detail
