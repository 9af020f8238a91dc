#pragma once

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/logs/lines_reader.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io {

/// Reads one trace a line, with white space between its events. Blank lines hold no trace.
/// Memory does not grow with the file, nor with a line. Linear.
inline result<> read_lines(source& input, collector& out) {
  out.begin_file(input, "lines");
  return detail::lines_reader(input, out).run();
}

}  // namespace tracefold::io
