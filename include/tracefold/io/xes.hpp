#pragma once

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/logs/xes_reader.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io {

/// Reads XES a trace at a time. Events keep document order unless a time key is named. One event
/// column may also be the name of a classifier. Linear, but for that sorting.
inline result<> read_xes(source& input, collector& out, const read_options& options = {}) {
  out.begin_file(input, "xes");
  return detail::xes_reader(out, options).run(input);
}

}  // namespace tracefold::io
