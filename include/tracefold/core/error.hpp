#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include <boost/assert/source_location.hpp>
#include <boost/system/result.hpp>
#include <boost/throw_exception.hpp>

namespace tracefold {

/// Why an input was refused or a limit was hit, and where.
struct error {
  std::string cause;
  std::string file{};      ///< Empty where no file is involved.
  std::uint64_t line = 0;  ///< From 1; 0 where no line is involved.

  /// "file:line: cause", less the parts that are not known.
  [[nodiscard]] std::string message() const {
    std::string place = file;
    if (line != 0) {
      place += (file.empty() ? "line " : ":") + std::to_string(line);
    }
    return place.empty() ? cause : place + ": " + cause;
  }
};

/// A value or an `error`. On an error, `value()` throws `std::runtime_error` with its message.
template <class T = void>
using result = boost::system::result<T, error>;

/// What `result::value()` calls, by argument-dependent lookup. Takes O(1).
[[noreturn]] inline void throw_exception_from_error(const error& problem,
                                                    const boost::source_location& where) {
  boost::throw_exception(std::runtime_error(problem.message()), where);
}

namespace detail {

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

}  // namespace detail
}  // namespace tracefold
