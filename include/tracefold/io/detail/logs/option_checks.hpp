#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io::detail {

/// An error if an option is given that `format` would ignore.
inline result<> check_options_apply(log_format format, const read_options& options) {
  using enum log_format;
  const bool has_columns = format == csv || format == xes || format == jsonl;
  const bool has_times = has_columns || format == regex || format == raw;
  struct option_use {
    std::string_view name;
    bool is_given;
    bool applies;
  };
  const std::array<option_use, 16> uses = {{
      {"case_column", !options.case_column.empty(), has_columns || format == raw},
      {"templates", !options.templates.empty(), format == raw || options.shaping.mines},
      {"more_case_columns", !options.more_case_columns.empty(), format == csv || format == jsonl},
      {"where_column", !options.where_column.empty(), has_columns},
      {"shaping", options.shaping.needs_times(), has_times},
      {"event_columns", !options.event_columns.empty(), has_columns},
      {"response_column", !options.response_column.empty(), has_columns},
      {"label_column", !options.label_column.empty(), has_columns},
      {"positive", options.positive.has_value(), has_columns},
      {"time_column", !options.time_column.empty(), has_columns},
      {"dates", options.dates != date_order::unknown, has_times},
      {"time_format", !options.time_format.empty(), has_times},
      {"time_zone", !options.time_zone.empty(), has_times},
      {"shared_ids", options.shared_ids != shared_case_ids::automatic, has_times},
      {"patterns", !options.patterns.empty(), format == regex},
      {"separator", options.separator.has_value(), format == blocks},
  }};
  for (const option_use& use : uses) {
    if (use.is_given && !use.applies) {
      return fault(errc::invalid_option,
                   concat("it does not apply to the ",
                          log_format_names[static_cast<std::size_t>(format)], " format"),
                   {use.name});
    }
  }
  return {};
}

}  // namespace tracefold::io::detail
