#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/locale/utf.hpp>

#include <tracefold/detail/require.hpp>
#include <tracefold/io/detail/core_helpers.hpp>

namespace tracefold::io::detail {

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

}  // namespace tracefold::io::detail
