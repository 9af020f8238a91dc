#pragma once

#include <utility>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/detail/logs/columns.hpp>
#include <tracefold/io/detail/logs/csv_header.hpp>
#include <tracefold/io/detail/logs/csv_reader.hpp>
#include <tracefold/io/detail/logs/file_head.hpp>

namespace tracefold::io {

/// Reads a table with an event a row. It finds the header, below any title, and the delimiter:
/// a comma, semicolon, tab or bar, or else white space. Linear.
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
    error problem = input.fail(header->line, chosen.error());
    if (!cases.options().format) {
      problem.options.emplace_back("format");
    }
    return problem;
  }
  return detail::csv_reader(cases, std::move(*header), std::move(*chosen)).run(input);
}

}  // namespace tracefold::io
