#pragma once

#include <cstddef>
#include <memory>

namespace tracefold {

/// Containers rebind their allocator, so its value type does not matter.
using default_allocator = std::allocator<std::byte>;

}  // namespace tracefold
