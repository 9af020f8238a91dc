#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <tracefold/core/error.hpp>

// Input past one of these limits is refused at once.
namespace tracefold::io {

/// The longest event name, case id or field, in bytes.
inline constexpr std::size_t max_field_bytes = std::size_t{1} << 20U;

/// The longest line, in bytes. The formats with a trace a line split by white space have no limit.
inline constexpr std::size_t max_line_bytes = std::size_t{1} << 28U;

/// The deepest nesting in XES and JSON.
inline constexpr std::size_t max_nesting = 256;

/// The most bytes that one gzip file may expand to.
inline constexpr std::uint64_t max_decompressed_bytes = std::uint64_t{1} << 38U;

/// The largest model file, in bytes.
inline constexpr std::size_t max_model_bytes = std::size_t{1} << 31U;

/// The most states that a model file may declare.
inline constexpr std::size_t max_model_states = 50'000'000;

/// An error if a model or tail table of this size is past what a reader takes. Takes O(1).
inline result<> check_model_size(std::uint64_t bytes, std::uint64_t states = 0) {
  if (bytes > max_model_bytes || states > max_model_states) {
    return error{.cause = "a saved model or table has a limit of " +
                          std::to_string(max_model_bytes) + " bytes and " +
                          std::to_string(max_model_states) + " states",
                 .code = errc::limit_exceeded};
  }
  return {};
}

/// The most arrows of a picture, whatever its options. Graphviz takes minutes on many more.
inline constexpr std::size_t max_picture_arrows = 300;

/// The most cells, which are states times events, in the table of a generated C++ header.
inline constexpr std::size_t max_header_cells = std::size_t{1} << 22U;

}  // namespace tracefold::io
