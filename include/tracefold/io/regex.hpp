#pragma once

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/detail/logs/regex_reader.hpp>

namespace tracefold::io {

/// Reads a raw log by `cases.options().patterns`. The first pattern that matches a line makes its
/// event. Lines that match none are counted and skipped, and it is an error if no line matches.
/// Linear in the log for each pattern.
inline result<> read_regex(source& input, case_table& cases) {
  cases.out().begin_file(input, "regex");
  return detail::regex_reader(input, cases).run();
}

}  // namespace tracefold::io
