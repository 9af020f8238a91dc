#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/detail/logs/csv_header.hpp>
#include <tracefold/io/detail/logs/file_head.hpp>
#include <tracefold/io/detail/logs/row_reader.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io::detail {

using head_row = file_head::row;

/// How many rows have a label if `layout` does, and then the right length.
inline std::size_t rows_that_fit(std::span<const head_row> rows, row_layout layout) {
  const auto bare = [](std::string_view word) { return word.substr(0, word.find(':')); };
  return static_cast<std::size_t>(std::ranges::count_if(rows, [&](const head_row& one) {
    if (one.words.size() < layout.leading_words() ||
        (layout.has_label && !parse_label(bare(one.words[0])))) {
      return false;
    }
    const auto length = parse_number(bare(one.words[layout.leading_words() - 1]));
    const std::size_t events = one.words.size() - layout.leading_words();
    return length && (one.is_cut ? *length >= events : *length == events);
  }));
}

/// A damaged file must still be recognised, so that its reader can name the bad row.
inline std::optional<log_format> guess_competition(const file_head& head) {
  const std::span<const head_row> rows = head.rows;
  for (std::size_t top = 0; top < std::min<std::size_t>(rows.size(), most_title_lines); ++top) {
    const auto below = rows.subspan(top + 1);
    if (const auto header = parse_counts_header<std::string_view>(rows[top].words)) {
      const std::size_t labelled = rows_that_fit(below, abbadingo_rows);
      const std::size_t plain = rows_that_fit(below, pautomac_rows);
      if (2 * std::max(labelled, plain) >= below.size() &&
          (!below.empty() || header->traces == 0)) {
        return labelled >= plain ? log_format::abbadingo : log_format::pautomac;
      }
      break;
    }
  }
  const double is_signed = head.share([](const head_row& one) {
    return one.words[0] == "+" || one.words[0] == "-" || one.words[0] == "?";
  });
  return is_signed > 0.5 ? std::optional(log_format::stamina) : std::nullopt;
}

inline std::optional<log_format> guess_markup(const head_row& first) {
  const std::string_view text = trimmed(first.text);
  if (text.starts_with("<?xml") || text.starts_with("<!--") || text.starts_with("<log ") ||
      text.starts_with("<log>") || text == "<log") {
    return log_format::xes;
  }
  const std::string_view inside = trimmed(text.substr(1));
  const bool numbers =
      text.ends_with(']') && inside.find_first_not_of("0123456789, ") == inside.size() - 1;
  const bool is_json = (text[0] == '{' && (inside.empty() || inside[0] == '"')) ||
                       (text[0] == '[' && (inside.empty() || inside[0] == '"' || inside[0] == '{' ||
                                           inside.starts_with("[\"") || numbers));
  return is_json ? std::optional(log_format::jsonl) : std::nullopt;
}

/// Whether the row has a clock time, a date, an epoch time or a log level near its start.
inline bool looks_logged(const head_row& row) {
  std::string shape(row.text.substr(0, 80));
  std::ranges::replace_if(shape, is_digit, '0');
  const auto has = [&](std::string_view part) { return shape.find(part) != std::string::npos; };
  const auto levels = {"INFO ",   "INFO]",  "INFO:",  "WARN ", "WARN]",
                       "WARNING", "DEBUG ", "DEBUG]", "DEBUG:"};
  return has("0:00:00") || has("0000-00-00") || has("0000/00/00") || has("0/00/0000") ||
         shape.starts_with("00:00 ") || shape.starts_with("0000000000") ||
         (shape.starts_with('[') && has("0.000")) || std::ranges::any_of(levels, has);
}

/// Rows with a delimiter in one pattern are a table, unless tabs merely part the events of traces.
inline bool looks_tabular(const file_head& head) {
  const auto [header, share] = find_table(head);
  const std::set<std::string_view> names(header.names.begin(), header.names.end());
  const double repeats = head.share([&, line = header.line](const head_row& row) {
    return row.line > line && std::ranges::any_of(row.words, [&](std::string_view word) {
             return names.contains(word);
           });
  });
  const bool is_arguments =
      std::ranges::count(header.names[0], '(') > std::ranges::count(header.names[0], ')');
  return head.rows.size() >= 2 && share > 0.6 && !is_arguments &&
         (header.delimiter != '\t' || (repeats == 0 && head.rows.size() >= 3));
}

/// `blocks`, an error, or `lines` for a file that is none of the other formats.
inline result<file_kind> guess_lines_or_blocks(const file_head& head) {
  const double single = head.share([](const head_row& row) { return row.words.size() == 1; });
  std::map<std::string_view, std::size_t> rules;
  for (const head_row& row : head.rows) {
    if (row.words.size() == 1 &&
        row.words[0].find_first_not_of("-=*#_~+./%;|") == std::string_view::npos) {
      ++rules[row.words[0]];
    }
  }
  if (rules.size() == 1 && single > 0.8 && rules.begin()->second < head.rows.size()) {
    return file_kind{log_format::blocks, std::string(rules.begin()->first)};
  }
  if (const auto rule = std::ranges::find_if(
          rules, [](const auto& seen) { return seen.second > 1 || seen.first.size() > 1; });
      rule != rules.end() && head.rows.size() > 1) {
    return error{"the line " + quote(rule->first) +
                 " may separate traces; use --separator for one event a line, or --format lines "
                 "for one trace a line"};
  }
  const bool has_gaps = head.rows.back().line - head.rows.front().line >= head.rows.size();
  if (single == 1 && has_gaps && head.rows.size() > 2) {
    return error{
        "each line holds one event, with blank lines between groups; use --separator '' if each "
        "group is a trace, or --format lines if each line is"};
  }
  const double listed = head.share([](const head_row& row) {
    const bool has_list = row.text.find_first_of(",;|") != std::string_view::npos &&
                          row.text.find('(') == std::string_view::npos;
    return has_list &&
           (row.words.size() == 1 || row.words[0].ends_with(',') || row.words[0].ends_with(';'));
  });
  if (listed > 0.5) {
    return error{
        "events seem to be parted by commas, semicolons or bars, but a trace a line needs white "
        "space; "
        "use --format lines if they belong to the names, or --format csv for a table"};
  }
  for (const head_row& row : head.rows) {
    const auto opens_quote = [](std::string_view word) {
      return word.starts_with('"') && word.rfind('"') == 0;
    };
    if (row.words[0] == "#" || std::ranges::any_of(row.words, opens_quote)) {
      return file_kind{.warning = concat("line ", row.line,
                                         " is read as a trace, split at all white space: the lines "
                                         "format has no comments or quotes")};
    }
  }
  return file_kind{};
}

inline result<file_kind> guess_unaided(const file_head& head, const read_options& options) {
  if (head.rows.empty()) {
    return file_kind{};
  }
  if (const auto format = guess_markup(head.rows[0])) {
    return file_kind{*format};
  }
  if (const auto format = guess_competition(head)) {
    return file_kind{*format};
  }
  const bool names_columns = !options.case_column.empty() || !options.event_columns.empty();
  if (find_named_header(head, options) || names_columns) {
    return file_kind{log_format::csv};
  }
  const bool is_table = looks_tabular(head);
  if (head.share(looks_logged) >= 0.5 && (!is_table || looks_logged(head.rows[0]))) {
    return error{
        "this looks like a raw log, or a table without a header row; pick its events with "
        "--pattern, or use --format lines if each "
        "line is a trace",
        "", head.rows[0].line};
  }
  return is_table ? file_kind{log_format::csv} : guess_lines_or_blocks(head);
}

/// An option that `format` would ignore.
inline std::optional<std::string_view> ignored_option(log_format format,
                                                      const read_options& options) {
  using enum log_format;
  const bool has_columns = format == csv || format == xes || format == jsonl;
  const std::initializer_list<std::pair<bool, std::string_view>> checks = {
      {!has_columns && !options.case_column.empty(), "--case"},
      {!has_columns && !options.event_columns.empty(), "--event"},
      {!has_columns && !options.time_column.empty(), "--time"},
      {!has_columns && !options.label_column.empty(), "--label"},
      {!has_columns && options.positive, "--positive"},
      {!has_columns && format != regex && options.dates != date_order::unknown, "--date-order"},
      {format != regex && !options.patterns.empty(), "--pattern"},
      {format != blocks && options.separator, "--separator"}};
  const auto* found = std::ranges::find_if(checks, [](const auto& check) { return check.first; });
  return found == checks.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace tracefold::io::detail
