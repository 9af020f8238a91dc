#pragma once

#include <cstddef>

#include <tracefold/core/control.hpp>
#include <tracefold/core/error.hpp>
#include <tracefold/core/limits.hpp>

namespace tracefold {

/// Bounds a construction whose result can be far larger than its input.
struct construction_options {
  /// The most states to build. The work is bounded too, at 500 steps for each state allowed.
  std::size_t state_limit = default_state_limit;
  run_control control{};
};

}  // namespace tracefold
