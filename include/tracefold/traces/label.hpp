#pragma once

#include <cstdint>

namespace tracefold {

/// What is known about a trace: that it must be accepted, that it must be rejected, or neither.
enum class label : std::uint8_t { none, positive, negative };

}  // namespace tracefold
