#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <tracefold/core/ids.hpp>

namespace tracefold {

/// The most events or states that a container with this index type holds.
template <index_type Index>
inline constexpr std::size_t max_ids =
    std::min<std::uint64_t>(std::numeric_limits<Index>::max(), no_id) - 2;

/// The most states times inputs of a Mealy machine that is learnt.
inline constexpr std::size_t max_mealy_transitions = 50'000;

/// How many states a subset or product construction builds unless told otherwise.
inline constexpr std::size_t default_state_limit = 2'000'000;

}  // namespace tracefold
