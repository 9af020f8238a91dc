#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/detail/logs/columns.hpp>
#include <tracefold/io/detail/logs/csv_header.hpp>
#include <tracefold/io/detail/logs/csv_rows.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/detail/text/unicode.hpp>

namespace tracefold::io::detail {

/// Reads the rows below a table's header into a `case_table`.
class csv_reader {
 public:
  csv_reader(case_table& cases, csv_header header, columns chosen)
      : cases_(cases),
        header_(std::move(header)),
        columns_(std::move(chosen)),
        rows_(header_.delimiter) {}

  result<> run(source& input) {
    columns_.report(cases_.out().summary());
    auto status = for_each_line(
        input, [this](std::string_view line, std::uint64_t number) { return take(line, number); });
    status = status && doubtful_row_ ? take_doubtful_row() : status;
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
    if (doubtful_row_ && !trimmed(line).empty()) [[unlikely]] {
      if (auto taken = has_full_width(line) ? take_doubtful_row() : result<>(); !taken) {
        return taken;
      }
      doubtful_row_.reset();
    }
    if (rows_.is_inside_quotes()) [[unlikely]] {
      return act_on(rows_.take(line));
    }
    row_line_ = number;
    return act_on(header_.delimiter == '\t' ? start_tabbed_row(line) : rows_.take(line));
  }

  [[nodiscard]] bool has_full_width(std::string_view line) const {
    return static_cast<std::size_t>(std::ranges::count(line, '\t')) + 1 == header_.names.size();
  }

  /// Spreadsheets quote fields between tabs as in CSV, but most programs write quotes as they are.
  /// The reading that gives the row the header's width is the right one.
  csv_rows::outcome start_tabbed_row(std::string_view line) {
    using enum csv_rows::outcome;
    const auto outcome = rows_.take(line);
    if (outcome == stray_quote ||
        (outcome == row && rows_.fields().size() != header_.names.size() && has_full_width(line))) {
      return rows_.take_literally(line);
    }
    if (outcome == inside_quotes && has_full_width(line)) {
      doubtful_row_ = line;
    }
    return outcome;
  }

  result<> take_doubtful_row() {
    const std::string line = *std::exchange(doubtful_row_, std::nullopt);
    return act_on(rows_.take_literally(line));
  }

  result<> act_on(csv_rows::outcome outcome) {
    switch (outcome) {
      case csv_rows::outcome::row:
        return take_row(rows_.fields());
      case csv_rows::outcome::inside_quotes:
        return {};
      case csv_rows::outcome::stray_quote:
        return fail(
            "a quote is out of place; a field that holds one must be quoted, with that quote "
            "doubled");
      default:
        error problem = too_long("a field");
        problem.cause += ", or a quote is never closed";
        return cases_.out().fail(row_line_, problem);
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
    if (header_.delimiter == ' ' && fields.size() < width) {
      return wrong_width(fields.size());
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
      is_short |= i >= fields.size() && columns_.is_needed(i);
      return i < fields.size() ? fields[i] : std::string_view();
    });
    return is_short ? wrong_width(fields.size()) : cases_.add(record, row_line_);
  }

  case_table& cases_;
  csv_header header_;
  columns columns_;
  csv_rows rows_;
  std::uint64_t row_line_ = 0;
  // A whole row of tabs that leaves a quote open. If another whole row follows, the quote is text.
  std::optional<std::string> doubtful_row_;
};

}  // namespace tracefold::io::detail
