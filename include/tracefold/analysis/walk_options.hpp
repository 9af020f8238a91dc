#pragma once

#include <cstddef>
#include <cstdint>

#include <tracefold/core/random.hpp>

namespace tracefold {

/// The longest walk that is followed before it is given up.
inline constexpr std::size_t max_walk_length = 20'000'000;

/// How a walk chooses its next step.
enum class walk_kind : std::uint8_t {
  uniform,  ///< Evenly among the distinct events that can come next, and stopping where the trace
            ///< may end.
  by_frequency,  ///< Each transition, and stopping, as often as the log took it.
};

/// For a `walker`.
struct walk_options {
  walk_kind kind = walk_kind::uniform;
  std::uint64_t seed = default_seed;
};

}  // namespace tracefold
