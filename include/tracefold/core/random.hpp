#pragma once

#include <cstdint>

namespace tracefold {

/// The seed of every random choice, unless an option names another.
inline constexpr std::uint64_t default_seed = 1;

}  // namespace tracefold
