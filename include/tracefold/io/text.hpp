#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/error.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/detail/text/unicode.hpp>

namespace tracefold::io {

/// Whether `text` is UTF-8 without NUL, which only binary and UTF-16 files hold. Linear.
inline bool is_text(std::string_view text) {
  while (!text.empty()) {
    if (detail::take_character(text).value_or(0) == 0) {
      return false;
    }
  }
  return true;
}

/// Whether `name` can be an event in the `lines` format: it is not empty and has no white space.
/// Linear.
inline bool is_one_word(std::string_view name) {
  const auto words = detail::split_words(name);
  return words.size() == 1 && words[0] == name;
}

/// `text` as it is safe to show on a terminal: control characters and stray bytes become `\xNN`.
/// Linear.
inline std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const char* start = text.data();
    const char32_t point = detail::take_character(text).value_or(0);
    const bool reorders =
        (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
    const bool control = point < 0x20 || (point >= 0x7F && point < 0xA0) || reorders;
    for (const char byte : std::string_view(start, text.data())) {
      if (control) {
        detail::append_escaped(out, byte);
      } else {
        out += byte;
      }
    }
  }
  return out;
}

/// A user's text, for a message: in quotes, printable, and cut short if it is long. Takes O(1).
inline std::string quote(std::string_view text) {
  constexpr std::size_t longest = 100;
  return detail::concat('\'', printable(text.substr(0, longest)),
                        text.size() > longest ? "...'" : "'");
}

/// Up to `most` of `names`, each quoted, with a count of the rest. Linear.
template <class Names>
std::string quote_all(const Names& names, std::size_t most = 12) {
  std::string out;
  std::size_t count = 0;
  for (const auto& name : names) {
    if (count++ < most) {
      detail::append(out, count == 1 ? "" : ", ", quote(name));
    }
  }
  return count > most ? detail::concat(out, " and ", count - most, " more") : out;
}

/// The three names that are nearest to `wanted`. Those that contain it come first. Takes O(n log n)
/// for n names.
inline std::vector<std::string> near_names(std::string_view wanted,
                                           const alphabet<std::string>& names) {
  constexpr std::size_t compared = 100;
  const std::string folded = detail::lower_case(wanted.substr(0, compared));
  std::vector<std::tuple<bool, std::size_t, std::string_view>> ranked;
  for (const std::string& name : names) {
    const std::string other = detail::lower_case(std::string_view(name).substr(0, compared));
    ranked.emplace_back(other.find(folded) == std::string::npos,
                        detail::edit_distance(folded, other), name);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> nearest;
  for (std::size_t i = 0; i < std::min<std::size_t>(3, ranked.size()); ++i) {
    nearest.emplace_back(std::get<2>(ranked[i]));
  }
  return nearest;
}

/// An error that suggests near names, unless `wanted` is one of `names`. Takes O(1) if it is.
inline result<> require_event(std::string_view wanted, const alphabet<std::string>& names) {
  if (names.find(wanted)) {
    return {};
  }
  const auto nearest = near_names(wanted, names);
  return detail::fault(
      errc::no_such_event,
      "there is no event " + quote(wanted) +
          (nearest.empty() ? "" : "; the nearest names are " + quote_all(nearest)));
}

}  // namespace tracefold::io
