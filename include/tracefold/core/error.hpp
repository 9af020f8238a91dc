#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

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

}  // namespace tracefold
