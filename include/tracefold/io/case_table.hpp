#pragma once

#include <cstddef>
#include <cstdint>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/logs/case_gatherer.hpp>
#include <tracefold/io/event_record.hpp>
#include <tracefold/io/log_options.hpp>
#include <tracefold/io/timestamp.hpp>

namespace tracefold::io {

/// Gathers the events of interleaved cases from any number of files, in about 16 bytes an event.
/// The readers of tables, JSON Lines, XES and raw logs write to one.
class case_table {
 public:
  /// `out` and `options` must outlive the table.
  case_table(collector& out, const read_options& options) : cases_(out, options) {}

  /// The collector that receives the cases.
  [[nodiscard]] collector& out() { return cases_.out(); }
  /// The options by which the files are read.
  [[nodiscard]] const read_options& options() const { return cases_.options(); }
  /// How many events, and whole XES traces, wait for `finish`.
  [[nodiscard]] std::size_t event_count() const { return cases_.size(); }

  /// Adds an event from `line` of the collector's current file. Takes O(1).
  result<> add(const event_record& record, std::uint64_t line) { return cases_.add(record, line); }

  /// Hands each case to the collector, in the order of their first events. Call it once, after the
  /// last file. A case's events are sorted by time, stably. It is an error if the order depends on
  /// how the times are read, or if the ids seem to start again in each file. Linear, apart from
  /// sorting the cases that are out of order.
  result<> finish() { return cases_.finish(); }

 private:
  friend result<> read_xes(source& input, case_table& cases);

  detail::case_gatherer cases_;
};

}  // namespace tracefold::io
