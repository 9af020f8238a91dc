#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold::detail {

template <class Index>
struct stored_widths : Index {};

template <index_type Index>
struct stored_widths<Index>
    : std::conditional_t<(sizeof(Index) < sizeof(state_id)),
                         id_widths<Index, state_id, std::uint32_t>, id_widths<Index, Index>> {};

/// The integers that an `index_choice` stands for.
template <class Index>
using stored_event = typename stored_widths<Index>::event;
template <class Index>
using stored_state = typename stored_widths<Index>::state;
template <class Index>
using stored_count = typename stored_widths<Index>::count;

/// `count` as a `Count`. It throws `std::length_error` if it does not fit.
template <index_type Count>
Count narrowed_count(count_type count) {
  if (count > std::numeric_limits<Count>::max()) [[unlikely]] {
    throw_overflow("passes through one transition", std::numeric_limits<Count>::max());
  }
  return static_cast<Count>(count);
}

}  // namespace tracefold::detail
