#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/assert/source_location.hpp>
#include <boost/system/result.hpp>
#include <boost/throw_exception.hpp>

namespace tracefold {

/// The kind of an `error`, for a program to act on.
enum class errc : std::uint8_t {
  invalid_input,    ///< The input breaks the rules of its format.
  ambiguous_input,  ///< The input can be read in several ways, which give different results.
  invalid_option,   ///< An option has a wrong value, or does not apply to this input.
  wrong_file,       ///< A file is of another kind than expected, such as a model in place of a log.
  unknown_version,  ///< A file was saved by a later release.
  io_failure,       ///< The system could not read or write a file, or run a program.
  no_such_event,    ///< An event was named that the model or log does not have.
  no_traces,        ///< There is no trace to work on.
  no_negatives,     ///< The learner needs negative traces, and the sample has none.
  no_counts,        ///< The job needs a model with counts, and this one has none.
  contradiction,    ///< Two equal traces have opposite labels.
  limit_exceeded,   ///< The job is larger than a stated limit.
  cancelled,        ///< A `stop_signal` ended the job.
};

/// Why an input was refused or a limit was reached, and where.
struct error {
  std::string cause;       ///< A sentence for a person.
  std::string file{};      ///< Empty if no file is involved.
  std::uint64_t line = 0;  ///< Counted from 1. It is 0 if no line is involved.
  errc code = errc::invalid_input;
  /// The options that would settle the error, by their names in the function's options struct, such
  /// as "time_zone". For `errc::invalid_option`, the option that is wrong.
  std::vector<std::string_view> options{};

  friend bool operator==(const error&, const error&) = default;

  /// A copy of this error at another place.
  [[nodiscard]] error at(std::string other_file, std::uint64_t other_line = 0) const {
    return {cause, std::move(other_file), other_line, code, options};
  }

  /// "file:line: cause (see the option name)", without the parts that are not known.
  [[nodiscard]] std::string message() const {
    std::string text = file;
    if (line != 0) {
      text += (file.empty() ? "line " : ":") + std::to_string(line);
    }
    text += (text.empty() ? "" : ": ") + cause;
    for (std::size_t i = 0; i < options.size(); ++i) {
      text.append(i == 0 ? " (see the option " : " or ").append(options[i]);
    }
    return options.empty() ? text : text + ')';
  }
};

/// A value or an `error`. Test it with `if`, and read it with `*` or `error()`. Calling `value()`
/// on an error throws an `error_exception`.
template <class T = void>
using result = boost::system::result<T, error>;

/// What `result::value()` throws. Its `what()` is the error's `message()`.
class error_exception : public std::runtime_error {
 public:
  explicit error_exception(error thrown)
      : std::runtime_error(thrown.message()), problem_(std::move(thrown)) {}

  /// The error that the result held.
  [[nodiscard]] const error& problem() const { return problem_; }

 private:
  error problem_;
};

/// Throws an `error_exception`. `result::value()` finds this function by argument-dependent lookup.
[[noreturn]] inline void throw_exception_from_error(const error& problem,
                                                    const boost::source_location& where) {
  boost::throw_exception(error_exception(problem), where);
}

}  // namespace tracefold
