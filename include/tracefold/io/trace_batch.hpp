#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/traces/label.hpp>

namespace tracefold::io {

/// Where a trace came from, and its label.
struct trace_origin {
  std::uint64_t line = 0;
  label mark = label::none;
  std::uint32_t file = 0;  ///< A place in `trace_batch::files`.
};

/// The next stretch of a log. A trace may begin in one batch and end in a later one.
struct trace_batch {
  const alphabet<std::string>& names;     ///< Only ever grows.
  std::span<const event_id> events;       ///< With `end_of_trace` after each trace.
  std::span<const trace_origin> origins;  ///< One for each `end_of_trace`.
  std::span<const std::string> case_ids;  ///< Likewise, or none if the format has no ids.
  std::span<const std::string> files;
  /// Whether the traces were gathered by case id, so that another file could hold more of them.
  bool has_joined_cases = false;
};

/// Takes each batch in turn. An error ends the reading.
using batch_sink = std::function<result<>(const trace_batch&)>;

}  // namespace tracefold::io
