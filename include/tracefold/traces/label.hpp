#pragma once

#include <cstdint>

namespace tracefold {

/// What is known about a trace: that it must be accepted, that it must be rejected, or neither.
enum class label : std::uint8_t { none, positive, negative };

namespace detail {

/// The label of two merged states. The enumerators are bits, so a clash is a fourth value.
constexpr label joined(label one, label other) {
  return static_cast<label>(static_cast<unsigned>(one) | static_cast<unsigned>(other));
}

}  // namespace detail
}  // namespace tracefold
