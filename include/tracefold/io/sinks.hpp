#pragma once

#include <memory>
#include <string>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/logs/adopt_names.hpp>
#include <tracefold/io/whole_traces.hpp>
#include <tracefold/tails/tail_table.hpp>
#include <tracefold/traces/trace_log.hpp>

namespace tracefold::io {

/// A sink that fills `table`, which must be new and must outlive it. Labels are ignored. Linear in
/// the batches.
template <class Horizons>
batch_sink sink_into(tail_table<std::string, Horizons>& table) {
  detail::require(table.events().size() == 0, "a sink needs a new table");
  return [&table, reading = std::make_shared<open_trace>()](const trace_batch& batch) {
    detail::adopt_names(table, batch);
    table.push_ids(*reading, batch.events);
    return result<>();
  };
}

/// A sink that fills a `log_digest`, which must be new and must outlive it. Labels are ignored.
/// Linear in the batches.
template <class Digest>
  requires requires(Digest& digest) { digest.add_waits({}, {}); }
batch_sink sink_into(Digest& digest) {
  const auto add_waits = sink_of_traces(
      [&digest](const whole_trace& trace) { digest.add_waits(trace.ids, trace.details.waits); });
  return [&digest, add_waits](const trace_batch& batch) {
    detail::adopt_names(digest, batch);
    digest.push_ids(batch.events);
    return batch.details.waits.empty() ? result<>() : add_waits(batch);
  };
}

/// A sink that fills `log`, which must be new and must outlive it. Labels are ignored. Linear in
/// the batches.
inline batch_sink sink_into(trace_log<std::string>& log) {
  detail::require(log.events().size() == 0, "a sink needs a new log");
  return [&log](const trace_batch& batch) {
    detail::adopt_names(log, batch);
    log.push_ids(batch.events);
    return result<>();
  };
}

}  // namespace tracefold::io
