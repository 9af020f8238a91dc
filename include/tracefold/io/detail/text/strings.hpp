#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <tracefold/io/detail/text/unicode.hpp>

namespace tracefold::io::detail {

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

}  // namespace tracefold::io::detail
