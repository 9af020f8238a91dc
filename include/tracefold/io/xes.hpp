#pragma once

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/logs/xes_reader.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io {

/// Reads one XES file of a log. Events keep their order in the document, unless the options name a
/// time key. A single event column may also be the name of a classifier. Each trace is handed on
/// as it ends, except while all events have one lifecycle value; see `event_naming`. Linear.
inline result<> read_xes(source& input, case_table& cases) {
  cases.out().begin_file(input, "xes");
  return detail::xes_reader(cases.cases_).run(input);
}

/// The same for a log that has only this file.
inline result<> read_xes(source& input, collector& out, const read_options& options = {}) {
  case_table cases(out, options);
  const auto status = read_xes(input, cases);
  return status ? cases.finish() : status;
}

}  // namespace tracefold::io
