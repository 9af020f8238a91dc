#pragma once

#include <cstdint>

namespace tracefold::detail {

/// 2^64 over the golden ratio: multiplying by it spreads a word over the high bits.
inline constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

/// A bijection whose high bits depend on all of `word`. It is the same on every platform.
constexpr std::uint64_t scramble(std::uint64_t word) {
  word *= golden_ratio;
  return (word ^ (word >> 32U)) * golden_ratio;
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
