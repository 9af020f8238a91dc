#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/throw_exception.hpp>

#include <tracefold/core/error.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/core/limits.hpp>

namespace tracefold::detail {

/// A result that holds `text`. A plain conversion could also mean an `error` with that cause.
inline result<std::string> text_result(std::string text) {
  return result<std::string>(boost::system::in_place_value, std::move(text));
}

/// Reports a broken precondition.
inline void require(bool condition, const char* rule) {
  if (!condition) [[unlikely]] {
    boost::throw_exception(std::invalid_argument(rule));
  }
}

[[noreturn]] inline void throw_overflow(const char* things, std::size_t limit) {
  boost::throw_exception(
      std::length_error("the index type holds at most " + std::to_string(limit) + " " + things));
}

/// Throws `std::length_error` unless `Index` can number that many things.
template <index_type Index>
void require_room(std::size_t count, const char* things) {
  if (count > max_ids<Index>) [[unlikely]] {
    throw_overflow(things, max_ids<Index>);
  }
}

/// An error that has no file or line yet.
inline error fault(errc code, std::string cause, std::vector<std::string_view> options = {}) {
  return {std::move(cause), {}, 0, code, std::move(options)};
}

/// The error of a job, such as "reading", that a `stop_signal` ended.
inline error cancelled(std::string_view job) {
  return fault(errc::cancelled, std::string(job) + " was cancelled");
}

}  // namespace tracefold::detail
