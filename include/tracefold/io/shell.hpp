#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <tracefold/io/text.hpp>

namespace tracefold::io {

/// `text` as one word of a shell command. Control characters need the $'...' of bash, zsh or POSIX
/// 2024. Linear.
inline std::string shell_word(std::string_view text) {
  const auto is_plain = [](char byte) {
    return detail::is_letter(byte) || (byte >= '+' && byte <= ':') || byte == '_';
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) {
    return std::string(text);
  }
  const bool has_controls = printable(text) != text;
  std::string word;
  for (const char byte : text) {
    word += byte == '\''                   ? (has_controls ? "\\'" : "'\\''")
            : byte == '\\' && has_controls ? "\\\\"
                                           : std::string(1, byte);
  }
  return detail::concat(has_controls ? "$'" : "'", printable(word), '\'');
}

}  // namespace tracefold::io
