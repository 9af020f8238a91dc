#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <string_view>

#include <tracefold/io/detail/logs/file_head.hpp>
#include <tracefold/io/detail/text/strings.hpp>

namespace tracefold::io::detail {

/// `text` from its first line that is neither blank nor a comment in the manner of C or the shell.
inline std::string_view without_leading_comments(std::string_view text) {
  for (text = trimmed(without_byte_order_mark(text));
       text.starts_with('#') || text.starts_with("//") || text.starts_with("/*");) {
    const std::string_view closer = text.starts_with("/*") ? "*/" : "\n";
    const std::size_t end = text.find(closer);
    text = end == std::string_view::npos ? "" : trimmed(text.substr(end + closer.size()));
  }
  return text;
}

/// Whether `text` starts a JSON object whose `format` is `name`.
inline bool has_json_format(std::string_view text, std::string_view name) {
  const std::size_t at = text.find(concat('"', name, '"'));
  if (!text.starts_with('{') || at == std::string_view::npos) {
    return false;
  }
  const std::string_view before = trimmed(text.substr(0, at));
  return before.ends_with(':') &&
         trimmed(before.substr(0, before.size() - 1)).ends_with("\"format\"");
}

/// Whether a row is `FROM TO LABEL [LABEL] [WEIGHT]` or `STATE [WEIGHT]`.
inline bool is_openfst_row(const file_head::row& row) {
  const auto& words = row.words;
  const bool has_fitting_second =
      words.size() == 1 || parse_number(words[1]) ||
      (words.size() == 2 && (words[1] == "Infinity" ||
                             words[1].find_first_not_of("0123456789.") == std::string_view::npos));
  return row.is_cut || (words.size() <= 5 && parse_number(words[0]) && has_fitting_second);
}

/// Whether the rows are OpenFst's text, beyond what traces of numbers are by chance: the labels are
/// names or follow tabs, and the arcs lead to the states that the file lists.
inline bool looks_like_openfst(const file_head& head) {
  if (head.rows.empty() || !std::ranges::all_of(head.rows, is_openfst_row)) {
    return false;
  }
  std::set<std::string_view> reached = {head.rows[0].words[0]};
  bool is_distinctive = false;
  bool has_final = false;
  for (const file_head::row& row : head.rows) {
    has_final |= row.words.size() < 3;
    if (row.words.size() >= 3) {
      reached.insert(row.words[1]);
      is_distinctive |=
          !parse_number(row.words[2]) || row.text.find('\t') != std::string_view::npos;
    }
  }
  const double connected =
      head.share([&](const file_head::row& row) { return reached.contains(row.words[0]); });
  return is_distinctive &&
         (head.is_whole ? has_final && connected == 1
                        : head.rows[0].words.size() >= 3 && connected > 0.9 && reached.size() > 20);
}

}  // namespace tracefold::io::detail
