#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io {

/// Reads one event a line, with a `separator` line between traces. It may be empty, for blank
/// lines. A block without events is no trace. Linear.
inline result<> read_blocks(source& input, collector& out, std::string_view separator) {
  out.begin_file(input, "blocks");
  separator = detail::trimmed(separator);
  read_summary::mention(
      out.summary().notes,
      "Separator: " + (separator.empty() ? "blank lines" : quote(separator)) + '.');
  std::vector<event_id> ids;
  std::vector<event_place> places;
  const auto end_trace = [&] {
    auto added = ids.empty() ? result<>()
                             : out.add_trace(ids, {places[0].line, label::positive, out.file()},
                                             {.places = places});
    ids.clear();
    places.clear();
    return added;
  };
  auto status =
      detail::for_each_line(input, [&](std::string_view line, std::uint64_t number) -> result<> {
        line = detail::trimmed(line);
        if (line == separator || line.empty()) {
          return line == separator ? end_trace() : result<>();
        }
        const auto id = out.intern(line, number);
        if (!id) {
          return id.error();
        }
        places.push_back({number, out.file()});
        ids.push_back(*id);
        return {};
      });
  status = status ? end_trace() : status;
  return status ? out.flush() : status;
}

}  // namespace tracefold::io
