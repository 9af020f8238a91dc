#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/models/file_marks.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>
#include <tracefold/io/line_template.hpp>

namespace tracefold::io {

/// The templates as text that a person can edit: a name, a tab and a template on each line. Linear.
inline std::string write_templates(std::span<const line_template> templates) {
  std::string out = detail::concat(detail::templates_mark,
                                   ": a name, a tab and a template. Equal names make one event.\n");
  for (const line_template& one : templates) {
    detail::append(out, one.name, '\t', one.text, '\n');
  }
  return out;
}

/// Reads what `write_templates` wrote. Blank lines are skipped. Linear.
inline result<std::vector<line_template>> read_templates(source& input) {
  std::vector<line_template> templates;
  const auto status =
      detail::for_each_line(input, [&](std::string_view line, std::uint64_t number) -> result<> {
        line = detail::trimmed(line);
        const std::size_t tab = line.find('\t');
        if (line.empty() || line.starts_with(detail::templates_mark)) {
          return {};
        }
        if (tab == std::string_view::npos || templates.size() == max_templates) {
          return input.fail(
              number, tab == std::string_view::npos
                          ? "a line needs a name, a tab and a template"
                          : detail::concat("there is a limit of ", max_templates, " templates"));
        }
        templates.push_back({std::string(detail::trimmed(line.substr(0, tab))),
                             std::string(detail::trimmed(line.substr(tab)))});
        return {};
      });
  if (!status || templates.empty()) {
    return status ? input.fail(0, "holds no templates") : status.error();
  }
  return templates;
}

}  // namespace tracefold::io
