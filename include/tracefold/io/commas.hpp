#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/text/comma_fields.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io {

/// Reads one trace a line, with commas between its events. With `has_ids`, the first field is the
/// case id, and if the file's first trace has just one field after that, white space parts the
/// events. Linear.
inline result<> read_commas(source& input, collector& out, bool has_ids) {
  out.begin_file(input, has_ids ? "id-commas" : "commas");
  if (auto flushed = out.flush(); !flushed) {
    return flushed;
  }
  std::optional<bool> splits_words;
  std::vector<event_id> ids;
  const auto status =
      detail::for_each_line(input, [&](std::string_view line, std::uint64_t number) -> result<> {
        std::vector<std::string_view> fields = detail::split_at_commas(line);
        if (fields.empty()) {
          return {};
        }
        const std::string_view case_id = fields[0];
        fields.erase(fields.begin(), fields.begin() + (has_ids ? 1 : 0));
        splits_words = splits_words.value_or(has_ids && fields.size() == 1);
        if (line.find('"') != std::string_view::npos || (*splits_words && fields.size() > 1)) {
          return out.fail(number,
                          *splits_words
                              ? "commas part these events, but white space those of the first trace"
                              : "quotes cannot be used here; write such traces as JSON Lines");
        }
        ids.clear();
        for (const std::string_view name :
             *splits_words && !fields.empty() ? detail::split_words(fields[0]) : fields) {
          const auto id = out.intern(name, number);
          if (!id) {
            return id.error();
          }
          ids.push_back(*id);
        }
        const trace_origin origin{number, label::positive, out.file()};
        return has_ids ? out.add_case(ids, origin, case_id) : out.add_trace(ids, origin);
      });
  return status ? out.flush() : status;
}

}  // namespace tracefold::io
