#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <tracefold/core/error.hpp>
#include <tracefold/io/detail/text/unicode.hpp>

namespace tracefold::io::detail {

inline std::string system_cause() { return std::generic_category().message(errno); }

inline auto stream_reader(std::shared_ptr<std::istream> stream, std::uint64_t bytes) {
  return
      [stream = std::move(stream), bytes](std::span<char> buffer) mutable -> result<std::size_t> {
        stream->read(buffer.data(),
                     static_cast<std::streamsize>(std::min<std::uint64_t>(buffer.size(), bytes)));
        if (stream->bad()) {
          return fault(errc::io_failure, "cannot be read: " + system_cause());
        }
        const auto count = static_cast<std::size_t>(stream->gcount());
        bytes -= count;
        return count;
      };
}

/// The line, from 1, that holds byte `offset` of `text`.
inline std::uint64_t line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<std::uint64_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace tracefold::io::detail
