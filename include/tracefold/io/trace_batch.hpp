#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/traces/label.hpp>
#include <tracefold/traces/timed_log.hpp>

namespace tracefold::io {

/// Where a trace came from, and its label.
struct trace_origin {
  std::uint64_t line = 0;
  label mark = label::none;
  std::uint32_t file = 0;  ///< A place in `trace_batch::files`.
};

/// Where an event stands. A `line` of 0 means the line of its trace.
struct event_place {
  std::uint64_t line = 0;
  std::uint32_t file = 0;
};

/// What is known of the events of one trace, beside their names. Each is by event, or empty.
struct event_details {
  std::span<const double> waits{};  ///< The seconds before it, or `unknown_wait`.
  std::span<const event_place> places{};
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
  /// By entry of `events`, if `read_options` asks for them. Traces that have any do not span
  /// batches.
  event_details details{};
};

/// Takes each batch in turn. An error ends the reading.
using batch_sink = std::function<result<>(const trace_batch&)>;

}  // namespace tracefold::io
