#pragma once

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/logs/row_reader.hpp>
#include <tracefold/io/labels.hpp>

// The formats of the Abbadingo, StaMinA and PAutomaC competitions. Each has a trace a row, and they
// differ only in what stands before its events.
namespace tracefold::io {

/// A header, then rows of `LABEL LENGTH EVENT...`. Names end at `:` or `/` only if the header
/// declares attributes. A wrong length is an error, and a wrong header a warning. Linear.
inline result<> read_abbadingo(source& input, collector& out) {
  return detail::row_reader(input, out, detail::abbadingo_rows).run();
}

/// Rows of `LABEL EVENT...`, with the labels `+`, `-` and `?`. Linear.
inline result<> read_stamina(source& input, collector& out) {
  return detail::row_reader(input, out, detail::stamina_rows).run();
}

/// A header, then rows of `LENGTH EVENT...`. Every trace is positive. Linear.
inline result<> read_pautomac(source& input, collector& out) {
  return detail::row_reader(input, out, detail::pautomac_rows).run();
}

}  // namespace tracefold::io
