#pragma once

#include <algorithm>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include <tracefold/core/control.hpp>
#include <tracefold/io/detail/drawing/layout_process.hpp>
#include <tracefold/io/detail/text/stream_reader.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io {

/// Lays `dot` out as "svg", "png" or "pdf". A PNG is scaled down to 3,000 pixels a side.
/// Needs POSIX and Graphviz. Far from linear, which is why `max_picture_arrows` is low.
inline result<std::string> render(std::string_view dot, const std::string& format,
                                  const stop_signal& stop = {}) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(std::tmpfile(), std::fclose);
  if (!input || std::fwrite(dot.data(), 1, dot.size(), input.get()) != dot.size() ||
      std::fseek(input.get(), 0, SEEK_SET) != 0) {
    return detail::fault(errc::io_failure,
                         "a temporary file cannot be written: " + detail::system_cause());
  }
  return detail::layout_process(input.get(), format).collect(stop);
}

}  // namespace tracefold::io
