#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <boost/locale/utf.hpp>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/error.hpp>

namespace tracefold::io {
namespace detail {

using namespace tracefold::detail;

/// Takes the first character off `text`. Gives nothing where the bytes are not UTF-8.
inline std::optional<char32_t> take_character(std::string_view& text) {
  namespace utf = boost::locale::utf;
  const char* at = text.data();
  const utf::code_point point = utf::utf_traits<char>::decode(at, text.data() + text.size());
  const bool valid = point != utf::illegal && point != utf::incomplete;
  text.remove_prefix(valid ? static_cast<std::size_t>(at - text.data()) : 1);
  return valid ? std::optional<char32_t>(point) : std::nullopt;
}

/// Unicode's white space, and the byte order mark that joining files leaves behind.
constexpr bool is_space(char32_t point) {
  return (point >= 0x09 && point <= 0x0D) || point == 0x20 || point == 0x85 || point == 0xA0 ||
         point == 0x1680 || (point >= 0x2000 && point <= 0x200A) || point == 0x2028 ||
         point == 0x2029 || point == 0x202F || point == 0x205F || point == 0x3000 ||
         point == 0xFEFF;
}

constexpr bool is_ascii_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

/// The runs of `text` between white space.
inline std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  const char* start = text.data();
  const auto cut = [&](const char* end) {
    if (start != end) {
      words.emplace_back(start, end);
    }
  };
  while (!text.empty()) {
    const char* here = text.data();
    if (is_space(take_character(text).value_or(0))) {
      cut(here);
      start = text.data();
    }
  }
  cut(text.data());
  return words;
}

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_ascii_space(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_ascii_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  const bool has_mark =
      text.size() >= 3 && text[0] == '\xEF' && text[1] == '\xBB' && text[2] == '\xBF';
  return has_mark ? text.substr(3) : text;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& byte : lower) {
    byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
  }
  return lower;
}

/// The number that all of `text` spells.
template <class Number = std::uint64_t>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  return problem == std::errc{} && end == text.data() + text.size() ? std::optional(value)
                                                                    : std::nullopt;
}

inline void append_piece(std::string& out, std::string_view text) { out += text; }
inline void append_piece(std::string& out, char byte) { out += byte; }
inline void append_piece(std::string& out, std::unsigned_integral auto number) {
  std::array<char, 20> digits{};
  out.append(digits.data(),
             std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// Appends text and unsigned numbers.
template <class... Pieces>
void append(std::string& out, const Pieces&... pieces) {
  (append_piece(out, pieces), ...);
}

template <class... Pieces>
std::string concat(const Pieces&... pieces) {
  std::string out;
  append(out, pieces...);
  return out;
}

/// "1 trace" or "2 traces".
inline std::string counted(std::uint64_t count, std::string_view thing) {
  return concat(count, ' ', thing, count == 1 ? "" : "s");
}

/// Appends \xNN.
inline void append_escaped(std::string& out, char byte) {
  constexpr std::string_view hex = "0123456789abcdef";
  const auto bits = static_cast<unsigned char>(byte);
  append(out, "\\x", hex[bits / 16], hex[bits % 16]);
}

inline std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char byte : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t best =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (byte == to[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace detail

/// Whether `text` is UTF-8 without NUL, which only binary and UTF-16 files hold. Linear.
inline bool is_text(std::string_view text) {
  while (!text.empty()) {
    if (detail::take_character(text).value_or(0) == 0) {
      return false;
    }
  }
  return true;
}

/// `text` as it is safe to show on a terminal: control characters and stray bytes become \xNN.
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
  return error{"there is no event " + quote(wanted) +
               (nearest.empty() ? "" : "; the nearest names are " + quote_all(nearest))};
}

}  // namespace tracefold::io
