#pragma once

#include <cstdint>
#include <string_view>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/detail/logs/jsonl_reader.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io {

/// Reads JSON Lines: an array of names for each trace, or an object for each event.
/// The first object's fields play the part of a table's header. Linear.
inline result<> read_jsonl(source& input, case_table& cases) {
  cases.out().begin_file(input, "jsonl");
  detail::jsonl_reader reader(cases);
  const auto status = detail::for_each_line(
      input,
      [&](std::string_view line, std::uint64_t number) { return reader.take(line, number); });
  return status ? cases.out().flush() : status;
}

}  // namespace tracefold::io
