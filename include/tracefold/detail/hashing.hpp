#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tracefold::detail {

/// 2^64 over the golden ratio: multiplying by it spreads a word over the high bits.
inline constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

/// A bijection whose high bits depend on all of `word`. It is the same on every platform.
constexpr std::uint64_t scramble(std::uint64_t word) {
  word *= golden_ratio;
  return (word ^ (word >> 32U)) * golden_ratio;
}

template <class Word>
std::uint64_t load_word(std::string_view text, std::size_t at) {
  Word word = 0;
  std::memcpy(&word, text.data() + at, sizeof word);
  return word;
}

/// A word that tells apart all texts of one length below 8.
inline std::uint64_t short_text_word(std::string_view text) {
  const std::size_t size = text.size();
  if (size >= 4) {
    return load_word<std::uint32_t>(text, 0) << 32U | load_word<std::uint32_t>(text, size - 4);
  }
  return size == 0 ? 0
                   : load_word<std::uint8_t>(text, 0) << 16U |
                         load_word<std::uint8_t>(text, size / 2) << 8U |
                         load_word<std::uint8_t>(text, size - 1);
}

/// `==`, without a call for short names.
inline bool same_text(std::string_view one, std::string_view other) {
  return one.size() == other.size() &&
         (one.size() < 8 ? short_text_word(one) == short_text_word(other) : one == other);
}

/// For tables only: it depends on the byte order. Short names take no loop and no call.
inline std::uint64_t hash_text(std::string_view text) {
  const std::size_t size = text.size();
  std::uint64_t hash = size * golden_ratio;
  for (std::size_t at = 0; at + 8 < size; at += 8) {
    hash = scramble(hash + load_word<std::uint64_t>(text, at));
  }
  return hash + (size < 8 ? short_text_word(text) : load_word<std::uint64_t>(text, size - 8));
}

}  // namespace tracefold::detail
