#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <tracefold/io/json.hpp>
#include <tracefold/io/text.hpp>

namespace tool {

/// Appends text, characters and numbers. A format string for each trace would double the time.
template <class... Pieces>
void append(std::string& out, const Pieces&... pieces) {
  const auto append_one = [&out]<class Piece>(const Piece& piece) {
    if constexpr (std::unsigned_integral<Piece>) {
      const fmt::format_int digits(piece);
      out.append(digits.data(), digits.size());
    } else {
      out += piece;
    }
  };
  (append_one(pieces), ...);
}

/// A user's text as a JSON string, whatever its bytes.
inline std::string json_text(std::string_view text) {
  return tracefold::io::json_string(tracefold::io::is_text(text) ? std::string(text)
                                                                 : tracefold::io::printable(text));
}

}  // namespace tool
