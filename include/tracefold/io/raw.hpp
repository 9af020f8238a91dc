#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/detail/raw/case_finder.hpp>
#include <tracefold/io/detail/raw/first_lines.hpp>
#include <tracefold/io/detail/raw/template_matcher.hpp>
#include <tracefold/io/detail/raw/template_miner.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io {

/// How much of the start of each raw log is mined for templates.
inline constexpr std::size_t mined_bytes = std::size_t{1} << 26U;

/// Finds the header and the templates of a raw log, of which `texts` are the files' starts, and
/// puts them into `options`. What those already have stays. Linear in the texts, and O(n log n) in
/// their distinct shapes.
inline result<> mine_templates(std::span<const std::string_view> texts, read_options& options) {
  constexpr std::size_t header_lines = 2000;
  if (!options.header) {
    options.header = detail::find_header(detail::first_lines(texts, header_lines));
  }
  if (!options.templates.empty()) {
    return {};
  }
  detail::template_miner miner;
  std::string shape;
  bool fits = true;
  detail::for_each_first_line(texts, *options.header, SIZE_MAX,
                              [&](std::string_view, const detail::line_parts& parts) {
                                detail::mask(parts.message, shape);
                                fits = fits && miner.add(shape);
                              });
  options.templates = fits ? miner.templates() : options.templates;
  if (!fits || options.templates.size() > max_templates) {
    return detail::too_many_templates();
  }
  return {};
}

/// The variables of a raw log that could be its case id, the likeliest first. `options` must be
/// from `mine_templates`. It looks at the first 100,000 lines.
inline std::vector<case_candidate> find_case_candidates(std::span<const std::string_view> texts,
                                                        const read_options& options) {
  constexpr std::size_t most_lines = 100'000;
  detail::template_matcher matcher(options.templates);
  detail::case_finder finder;
  detail::for_each_first_line(texts, *options.header, most_lines,
                              [&](std::string_view line, const detail::line_parts& parts) {
                                finder.add(line, parts.time, matcher.name_of(parts.message));
                              });
  return finder.candidates();
}

/// A line of a raw log. Valid only during the call that passes it.
struct raw_line {
  std::uint64_t number;
  std::string_view text;
  std::string_view time;   ///< Empty if it has none.
  std::string_view event;  ///< For a continuation, that of the line before it. Empty for a title.
  bool is_continuation;
};

/// Calls `visit(raw_line)`, which returns a `result<>`, for each line that is not blank. `options`
/// must be from `mine_templates`. The event of a line that fits no template is "? " and its own
/// shape. Linear.
template <class Visit>
result<> for_each_raw_line(source& input, const read_options& options, Visit visit) {
  detail::template_matcher matcher(options.templates);
  std::string_view event;
  std::string room;
  const auto take = [&](std::string_view line, std::uint64_t number) -> result<> {
    line = detail::without_decoration(line, room);
    if (detail::trimmed(line).empty()) {
      return {};
    }
    const detail::line_parts parts = detail::split_line(line, *options.header);
    const bool goes_on = detail::is_continuation(line, parts, *options.header);
    event = goes_on ? event : matcher.name_of(parts.message);
    return visit(raw_line{number, line, parts.time, event, goes_on});
  };
  return detail::for_each_line(input, take, take);
}

/// Reads a raw log by the templates of `cases.options()`, which must be from `mine_templates`. A
/// line goes to the case of each value that it has for the variable `case_column`. If that is
/// empty, a file is one case. Linear.
inline result<> read_raw(source& input, case_table& cases) {
  cases.out().begin_file(input, "raw");
  const read_options& options = cases.options();
  std::vector<std::string_view> ids;
  std::uint64_t without_id = 0;
  const auto status = for_each_raw_line(input, options, [&](const raw_line& line) {
    ids.assign(options.case_column.empty() && !line.is_continuation ? 1 : 0, input.name());
    if (!line.is_continuation && !options.case_column.empty()) {
      detail::for_each_variable(
          line.text, line.time, [&](std::string_view key, std::string_view value) {
            if (key == options.case_column && std::ranges::count(ids, value) == 0) {
              ids.push_back(value);
            }
          });
    }
    without_id += ids.empty() && (!line.is_continuation || line.event.empty()) ? 1U : 0U;
    result<> added;
    for (auto id = ids.begin(); added && id != ids.end(); ++id) {
      added = is_text(*id)
                  ? cases.add({*id, line.event,
                               options.header->has_time ? std::optional(line.time) : std::nullopt},
                              line.number)
                  : input.fail(line.number, detail::not_text(line.text));
    }
    return added;
  });
  cases.out().summary().skipped_lines += without_id;
  if (status && without_id != 0) {
    cases.out().summary().notes.push_back(detail::concat(input.name(), ": ",
                                                         detail::counted(without_id, "line"),
                                                         " without a case id could not be used."));
  }
  return status;
}

}  // namespace tracefold::io
