#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/columns.hpp>
#include <tracefold/io/csv_rows.hpp>
#include <tracefold/io/file_head.hpp>
#include <tracefold/io/line_reader.hpp>

namespace tracefold::io {
namespace detail {

inline constexpr std::string_view csv_delimiters = ",;\t|";

struct csv_header {
  char delimiter;
  std::uint64_t line;
  std::vector<std::string> names;
};

inline std::vector<std::string> csv_fields(std::string_view line, char delimiter) {
  csv_rows rows(delimiter);
  rows.take(line);
  return {rows.fields().begin(), rows.fields().end()};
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

class csv_reader {
 public:
  csv_reader(case_table& cases, csv_header header, columns chosen)
      : cases_(cases),
        header_(std::move(header)),
        columns_(std::move(chosen)),
        rows_(header_.delimiter) {}

  result<> run(source& input) {
    read_summary::mention(cases_.out().summary().notes, columns_.note());
    auto status = for_each_line(
        input, [this](std::string_view line, std::uint64_t number) { return take(line, number); });
    return status && rows_.is_inside_quotes() ? fail("a quote is never closed") : status;
  }

 private:
  [[nodiscard]] error fail(std::string cause) const {
    return cases_.out().fail(row_line_, std::move(cause));
  }

  [[nodiscard]] error wrong_width(std::size_t fields) const {
    return fail(concat("the row has ", counted(fields, "field"), " but the header has ",
                       header_.names.size()));
  }

  result<> take(std::string_view line, std::uint64_t number) {
    if (number <= header_.line) {
      cases_.out().summary().skipped_lines +=
          number < header_.line && !trimmed(line).empty() ? 1U : 0U;
      return {};
    }
    row_line_ = rows_.is_inside_quotes() ? row_line_ : number;
    switch (rows_.take(line)) {
      case csv_rows::outcome::row:
        return take_row(rows_.fields());
      case csv_rows::outcome::inside_quotes:
        return {};
      case csv_rows::outcome::stray_quote:
        return fail(
            "a quote is out of place; a field that holds one must be quoted, with that quote "
            "doubled");
      default:
        return fail(too_long("a field") + ", or a quote is never closed");
    }
  }

  result<> take_row(std::span<const std::string_view> fields) {
    const std::size_t width = header_.names.size();
    // Nothing but dashes is an empty row too, or the rule below a Markdown table's header.
    if (std::ranges::all_of(fields, [](std::string_view field) {
          return std::ranges::all_of(field, [](char byte) { return byte == '-' || byte == ':'; });
        })) {
      return {};
    }
    if (fields.size() > width &&
        !std::ranges::all_of(fields.subspan(width), &std::string_view::empty)) {
      return wrong_width(fields.size());
    }
    // Joining exports repeats the header.
    if (std::ranges::equal(fields, header_.names,
                           [](std::string_view field, std::string_view name) {
                             return same_text(without_byte_order_mark(field), name);
                           })) {
      ++cases_.out().summary().skipped_lines;
      return {};
    }
    bool is_short = false;
    const event_record record = columns_.record([&](std::size_t i) {
      is_short |= i >= fields.size();
      return i < fields.size() ? fields[i] : std::string_view();
    });
    return is_short ? wrong_width(fields.size()) : cases_.add(record, row_line_);
  }

  case_table& cases_;
  csv_header header_;
  columns columns_;
  csv_rows rows_;
  std::uint64_t row_line_ = 0;
};

}  // namespace detail

/// Reads a table with an event a row. It finds the header, below any title, and the delimiter:
/// a comma, semicolon, tab or bar. Linear.
inline result<> read_csv(source& input, case_table& cases) {
  cases.out().begin_file(input, "csv");
  const auto text = input.peek(guessing_bytes);
  if (!text) {
    return text.error();
  }
  const detail::file_head head(*text);
  if (head.rows.empty()) {
    return {};
  }
  auto header = detail::find_named_header(head, cases.options());
  if (!header) {
    header = detail::find_table(head).first;
  }
  auto chosen = detail::columns::choose(header->names, cases.options());
  if (!chosen) {
    return input.fail(header->line,
                      chosen.error().cause + (cases.options().format
                                                  ? ""
                                                  : ". If each line is a trace, part its events by "
                                                    "white space and use --format lines"));
  }
  return detail::csv_reader(cases, std::move(*header), std::move(*chosen)).run(input);
}

}  // namespace tracefold::io
