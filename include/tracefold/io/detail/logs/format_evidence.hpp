#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/logs/competition_evidence.hpp>
#include <tracefold/io/detail/logs/csv_header.hpp>
#include <tracefold/io/detail/logs/file_head.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/file_content.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io::detail {

/// XES or JSON Lines, if the first row starts as they do.
inline std::optional<log_format> guess_markup(const head_row& first) {
  const std::string_view text = trimmed(first.text);
  const std::string_view tag = text.substr(0, text.find_first_of(" \t>"));
  if (text.starts_with("<?xml") || text.starts_with("<!--") || lower_case(tag) == "<!doctype" ||
      tag == "<log" || (tag.starts_with('<') && tag.ends_with(":log"))) {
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

/// Whether the row has a clock time, a date, an epoch time or a log level near its start, or is a
/// line of strace.
inline bool looks_logged(const head_row& row) {
  std::string shape(row.text.substr(0, 80));
  std::ranges::replace_if(shape, is_digit, '0');
  const auto has = [&](std::string_view part) { return shape.find(part) != std::string::npos; };
  const auto levels = {"INFO ",   "INFO]",  "INFO:",  "WARN ", "WARN]",
                       "WARNING", "DEBUG ", "DEBUG]", "DEBUG:"};
  const auto is_epoch = [](std::string_view word) {
    const std::string_view digits = word.substr(0, word.find('.'));
    return (digits.size() == 10 || digits.size() == 13) && digits[0] == '1' && parse_number(digits);
  };
  const auto first_words = std::span(row.words).first(std::min<std::size_t>(row.words.size(), 8));
  const bool is_system_call = row.text.find(") = ") != std::string_view::npos;
  return std::ranges::any_of(first_words, is_epoch) || is_system_call || has("0000.00.00") ||
         has("0:00:00") || has("0000-00-00") || has("0000/00/00") || has("0/00/0000") ||
         shape.starts_with("00:00 ") || shape.starts_with("0000000000") ||
         (shape.starts_with('[') && has("0.000")) || std::ranges::any_of(levels, has);
}

/// Whether most rows look logged, or some do and the others could be their stack traces.
inline bool looks_raw(const file_head& head) {
  const double logged = head.share(looks_logged);
  return logged >= 0.5 || (logged > 0 && logged + head.share([](const head_row& row) {
           return row.text[0] == '\t' || row.text[0] == ' ';
         }) >= 0.8);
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
    return unclear_format("the line " + quote(rule->first) +
                              " may separate traces of one event a line, or be a trace itself",
                          {"separator", "format"});
  }
  const bool has_gaps = head.rows.back().line - head.rows.front().line >= head.rows.size();
  if (single == 1 && has_gaps && head.rows.size() > 2) {
    return unclear_format(
        "each line holds one event, with blank lines between groups, so either each group or each "
        "line is a trace",
        {"separator", "format"});
  }
  const double listed = head.share([](const head_row& row) {
    const bool has_list = row.text.find_first_of(",;|") != std::string_view::npos &&
                          row.text.find('(') == std::string_view::npos;
    return has_list;
  });
  if (3 * listed >= 1) {
    return unclear_format(
        "commas, semicolons or bars seem to stand between the events, but the lines format splits "
        "a trace only at white space; the formats commas and id-commas split it at commas");
  }
  if (auto plain = check_first_words(head); !plain) {
    return plain.error();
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

/// The format of a file for which the options name none.
inline result<file_kind> guess_unaided(const file_head& head, const read_options& options) {
  if (head.rows.empty()) {
    return file_kind{};
  }
  if (const auto format = guess_markup(head.rows[0])) {
    return file_kind{*format};
  }
  const bool is_table = looks_tabular(head);
  const bool is_logged = looks_raw(head) && (!is_table || looks_logged(head.rows[0]));
  if (is_logged && options.event_columns.empty() && !options.case_column.empty() &&
      !find_named_header(head, options)) {
    return file_kind{log_format::raw};
  }
  if (!options.case_column.empty() || !options.event_columns.empty() ||
      !options.response_column.empty() || find_named_header(head, options)) {
    return file_kind{log_format::csv};
  }
  if (const auto format = guess_competition(head); !format || *format) {
    return format ? result<file_kind>(file_kind{**format}) : format.error();
  }
  if (is_logged) {
    // Fields that only commas part are no sentences, and may be a table that has lost its header.
    const double terse = head.share([](const head_row& row) { return row.words.size() < 3; });
    return is_table && terse > 0.9
               ? unclear_format("this looks like a raw log, or a table without a header row",
                                {"patterns", "format"}, head.rows[0].line)
               : result<file_kind>(file_kind{log_format::raw});
  }
  if (looks_like_stamina(head)) {
    return file_kind{log_format::stamina};
  }
  return is_table ? file_kind{log_format::csv} : guess_lines_or_blocks(head);
}

/// An error unless a file that starts with `text` could be a log. With patterns, a few NUL bytes
/// are only damage, as a crash leaves it.
inline result<> check_is_log(std::string_view text, const read_options& options) {
  const file_content content = content_of(text);
  const bool is_certain =
      content == file_content::json_model || content == file_content::tail_table;
  if (is_certain ||
      (content != file_content::other && !options.format && options.patterns.empty())) {
    return fault(
        errc::wrong_file, concat("holds ", name_of(content), ", where a log is needed"),
        std::vector<std::string_view>(content == file_content::openfst_model ? 1 : 0, "format"));
  }
  const std::size_t first_nul = text.find('\0');
  const bool is_wide = first_nul < 4 || options.patterns.empty();
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      (first_nul != std::string_view::npos && is_wide)) {
    return fault(errc::invalid_input, "is not UTF-8 text, and may be UTF-16", {"encoding"})
        .at("", line_at(text, std::min(first_nul, text.size())));
  }
  return {};
}

}  // namespace tracefold::io::detail
