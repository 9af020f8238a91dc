#pragma once

#include <cstddef>

namespace tracefold {

/// As a thread count: one thread for each core. A count of 1 starts no thread.
inline constexpr std::size_t all_cores = 0;

}  // namespace tracefold
