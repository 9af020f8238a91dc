#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/logs/columns.hpp>
#include <tracefold/io/detail/logs/csv_rows.hpp>
#include <tracefold/io/detail/logs/file_head.hpp>

namespace tracefold::io::detail {

inline constexpr std::string_view csv_delimiters = ",;\t|";

struct csv_header {
  char delimiter;
  std::uint64_t line;
  std::vector<std::string> names;
};

inline std::vector<std::string> csv_fields(std::string_view line, char delimiter) {
  csv_rows rows(delimiter);
  if (rows.take(line) != csv_rows::outcome::row && delimiter == '\t') {
    rows.take_literally(line);
  }
  return {rows.fields().begin(), rows.fields().end()};
}

/// Whether row `top` heads columns that only white space parts. It could also be a trace, but then
/// other rows would have other lengths, or some of its words.
inline bool heads_spaced_table(const file_head& head, std::size_t top) {
  const auto& names = head.rows[top].words;
  const auto below = std::span(head.rows).subspan(top + 1);
  const auto fitting = std::ranges::count_if(below, [&](const file_head::row& row) {
    return row.words == names || (row.words.size() >= names.size() &&
                                  std::ranges::find_first_of(row.words, names) == row.words.end());
  });
  return names.size() > 1 && 4 * static_cast<std::size_t>(fitting) > 3 * below.size();
}

/// The first of the top rows that names the columns needed, under one of the usual delimiters.
inline std::optional<csv_header> find_named_header(const file_head& head,
                                                   const read_options& options) {
  constexpr std::size_t most_rows = 20;
  constexpr std::size_t longest = 1U << 14U;
  for (const auto& row : std::span(head.rows).first(std::min(most_rows, head.rows.size()))) {
    for (const char delimiter : csv_delimiters) {
      if (row.text.size() < longest && row.text.find(delimiter) != std::string_view::npos) {
        if (auto names = csv_fields(row.text, delimiter); columns::choose(names, options)) {
          return csv_header{delimiter, row.line, std::move(names)};
        }
      }
    }
  }
  for (std::size_t top = 0; top < std::min(most_rows, head.rows.size()); ++top) {
    if (const auto& row = head.rows[top];
        row.text.size() < longest && heads_spaced_table(head, top)) {
      if (auto names = csv_fields(row.text, ' '); columns::choose(names, options)) {
        return csv_header{' ', row.line, std::move(names)};
      }
    }
  }
  return std::nullopt;
}

/// The first row of what looks like a table, whatever its columns are called, and the share of
/// the rows that have as many fields.
inline std::pair<csv_header, double> find_table(const file_head& head) {
  std::pair best(csv_header{',', head.rows[0].line, {std::string(trimmed(head.rows[0].text))}},
                 0.0);
  for (const char delimiter : csv_delimiters) {
    std::map<std::size_t, std::vector<const file_head::row*>> by_width;
    for (const auto& row : head.rows) {
      if (row.text.find(delimiter) != std::string_view::npos) {
        by_width[csv_fields(row.text, delimiter).size()].push_back(&row);
      }
    }
    for (const auto& [width, rows] : by_width) {
      if (const double share =
              static_cast<double>(rows.size()) / static_cast<double>(head.rows.size());
          width > 1 && share > best.second) {
        best = {{delimiter, rows[0]->line, csv_fields(rows[0]->text, delimiter)}, share};
      }
    }
  }
  return best;
}

}  // namespace tracefold::io::detail
