#pragma once

#include <tracefold/traces/label.hpp>

namespace tracefold::detail {

/// The label of two merged states. The enumerators are bits, so a clash is a fourth value.
constexpr label joined(label one, label other) {
  return static_cast<label>(static_cast<unsigned>(one) | static_cast<unsigned>(other));
}

}  // namespace tracefold::detail
