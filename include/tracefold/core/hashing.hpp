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

/// For tables only: it depends on the byte order. Short names take no loop and no call.
inline std::uint64_t hash_text(std::string_view text) {
  const auto load = [&]<class Word>(Word word, std::size_t at) {
    std::memcpy(&word, text.data() + at, sizeof word);
    return std::uint64_t{word};
  };
  const std::size_t size = text.size();
  std::uint64_t hash = size * golden_ratio;
  if (size >= 8) {
    for (std::size_t at = 0; at + 8 < size; at += 8) {
      hash = scramble(hash + load(std::uint64_t{}, at));
    }
    hash += load(std::uint64_t{}, size - 8);
  } else if (size >= 4) {
    hash += load(std::uint32_t{}, 0) << 32U | load(std::uint32_t{}, size - 4);
  } else if (size != 0) {
    hash += load(std::uint8_t{}, 0) << 16U | load(std::uint8_t{}, size / 2) << 8U |
            load(std::uint8_t{}, size - 1);
  }
  return hash;
}

constexpr std::uint64_t join_ids(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32U | low;
}
constexpr std::uint32_t high_id(std::uint64_t joined) {
  return static_cast<std::uint32_t>(joined >> 32U);
}
constexpr std::uint32_t low_id(std::uint64_t joined) { return static_cast<std::uint32_t>(joined); }

/// Starts loading a hash table's slot ahead of its use.
inline void load_ahead([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace tracefold::detail
