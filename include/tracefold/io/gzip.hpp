#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/detail/text/inflater.hpp>
#include <tracefold/io/limits.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io {

/// Whether a file that starts with `head` is gzip data. Takes O(1).
inline bool is_gzip(std::string_view head) { return head.starts_with("\x1F\x8B"); }

/// The bytes that `packed` expands to. Damaged or missing data is an error. Linear in what is read.
inline source gunzip(source packed) {
  std::string name = packed.name();
  return {std::move(name), [state = std::make_shared<detail::inflater>(std::move(packed))](
                               std::span<char> buffer) { return state->read(buffer); }};
}

}  // namespace tracefold::io
