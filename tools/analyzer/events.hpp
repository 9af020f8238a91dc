#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace protocols {

// An event is a call on a handle: "fclose", or "fputs#2" if the handle is the second argument.
// "=fopen" is a call that returns the handle, and "=db_open#2" one that writes it through an
// argument. A failed call adds the test that shows it, as in "pthread_mutex_lock != 0".

/// The signs that a call's result can have on one path, with a bit for each.
using signs = unsigned;
inline constexpr signs negative = 1;
inline constexpr signs zero = 2;
inline constexpr signs positive = 4;
inline constexpr signs any_sign = negative | zero | positive;

/// One way in which a function can report a failure.
struct failure_test {
  std::string_view suffix;
  signs failing;

  /// Whether a path with this `result` is sure to have failed.
  [[nodiscard]] bool holds(signs result) const { return (result & ~failing) == 0; }
};

/// The narrowest comes first, and wins a tie.
inline constexpr std::array<failure_test, 3> failure_tests = {
    {{" < 0", negative}, {" != 0", negative | positive}, {" == 0", zero}}};

inline bool is_creation(std::string_view event) { return event.starts_with('='); }

inline bool is_later_argument(std::string_view event) {
  return event.find('#') != std::string_view::npos;
}

inline bool is_failure(std::string_view event) {
  return std::ranges::any_of(
      failure_tests, [&](const failure_test& test) { return event.ends_with(test.suffix); });
}

/// The name of the function that an event calls.
inline std::string function_of(std::string_view event) {
  event.remove_prefix(is_creation(event) ? 1 : 0);
  return std::string(event.substr(0, event.find('#')));
}

/// The kinds of handle that have no type of their own. Any other kind is the name of a struct or
/// class.
inline constexpr std::string_view integer_kind = "int";
inline constexpr std::string_view pointer_kind = "pointer";

inline bool is_untyped(std::string_view kind) {
  return kind == integer_kind || kind == pointer_kind;
}

/// What is known of a handle before its first event.
enum class origin : std::uint8_t {
  fresh,     ///< Nothing has happened to it: the event creates it, or it is a new local object.
  borrowed,  ///< It came from elsewhere, in any state.
};

}  // namespace protocols
