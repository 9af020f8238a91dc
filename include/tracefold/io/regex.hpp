#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/detail/logs/line_pattern.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io {

/// Reads a raw log by `cases.options().patterns`. The first that matches a line makes its event.
/// Lines that match none are counted, and it is an error if all do. Linear in the log for each
/// pattern.
inline result<> read_regex(source& input, case_table& cases) {
  cases.out().begin_file(input, "regex");
  std::vector<detail::line_pattern> patterns;
  for (const std::string& text : cases.options().patterns) {
    auto pattern = detail::line_pattern::compile(text);
    if (!pattern) {
      return pattern.error();
    }
    if (const auto group = pattern->unknown_group(); group && !pattern->has_case()) {
      read_summary::mention(cases.out().summary().warnings,
                            "--pattern: each file is one trace, since no group is named 'case'; " +
                                quote(*group) + " is not used");
    }
    if (patterns.emplace_back(std::move(*pattern)).has_case() != patterns.front().has_case()) {
      return error{"--pattern: either all patterns have a group (?P<case>...), or none has"};
    }
  }
  if (patterns.empty()) {
    return error{"the regex format needs --pattern"};
  }
  const std::size_t before = cases.event_count();
  std::uint64_t unmatched = 0;
  std::string example;
  auto status = detail::for_each_line(input, [&](std::string_view line, std::uint64_t number) {
    for (detail::line_pattern& pattern : patterns) {
      if (const auto record = pattern.match(line, input.name())) {
        return cases.add(*record, number);
      }
    }
    if (!detail::trimmed(line).empty() && unmatched++ == 0) {
      example = detail::concat("line ", number, ": ", quote(line));
    }
    return result<>();
  });
  if (status && unmatched != 0) {
    if (cases.event_count() == before) {
      return input.fail(0, "no line matches --pattern, such as " + example);
    }
    cases.out().summary().skipped_lines += unmatched;
    cases.out().summary().notes.push_back(detail::concat(
        input.name(), ": no pattern matches ", unmatched, " of the lines, such as ", example));
  }
  return status;
}

}  // namespace tracefold::io
