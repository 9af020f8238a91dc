#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <tracefold/io/trace_batch.hpp>

namespace tracefold::io {

/// One trace of a log. Valid only during the call that passes it.
struct whole_trace {
  const trace_batch& batch;  ///< The one in which it ends, for the names of its events and files.
  std::span<const event_id> ids;
  trace_origin origin;
  std::optional<std::string_view> case_id;
  event_details details;

  /// Where event `position` stands, or the last one for the trace's end.
  [[nodiscard]] event_place place_of(std::size_t position) const {
    const event_place own = details.places.empty()
                                ? event_place{}
                                : details.places[std::min(position, details.places.size() - 1)];
    return own.line != 0 ? own : event_place{origin.line, origin.file};
  }
};

/// A sink that calls `take` with each trace. It keeps a trace that spans batches until that ends.
/// Linear in the batches.
template <std::invocable<const whole_trace&> Take>
batch_sink sink_of_traces(Take take) {
  return [take, open = std::vector<event_id>()](const trace_batch& batch) mutable {
    auto start = batch.events.begin();
    for (std::size_t ended = 0; ended < batch.origins.size(); ++ended) {
      const auto end = std::find(start, batch.events.end(), end_of_trace<>);
      whole_trace trace{batch, {start, end}, batch.origins[ended], std::nullopt, {}};
      const auto own_part = [&](auto values) {
        return values.empty() || !open.empty()
                   ? values.first(0)
                   : values.subspan(static_cast<std::size_t>(start - batch.events.begin()),
                                    trace.ids.size());
      };
      trace.details = {own_part(batch.details.waits), own_part(batch.details.places)};
      if (!open.empty()) {
        open.insert(open.end(), start, end);
        trace.ids = open;
      }
      if (!batch.case_ids.empty()) {
        trace.case_id = batch.case_ids[ended];
      }
      take(std::as_const(trace));
      open.clear();
      start = end + 1;
    }
    open.insert(open.end(), start, batch.events.end());
    return result<>();
  };
}

}  // namespace tracefold::io
