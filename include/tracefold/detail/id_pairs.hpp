#pragma once

#include <cstdint>

namespace tracefold::detail {

constexpr std::uint64_t join_ids(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32U | low;
}
constexpr std::uint32_t high_id(std::uint64_t joined) {
  return static_cast<std::uint32_t>(joined >> 32U);
}
constexpr std::uint32_t low_id(std::uint64_t joined) { return static_cast<std::uint32_t>(joined); }

}  // namespace tracefold::detail
