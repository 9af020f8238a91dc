#pragma once

#include <compare>
#include <cstddef>
#include <functional>

#include <tracefold/analysis/verdict.hpp>
#include <tracefold/core/ids.hpp>

namespace tracefold {

/// Where one trace stands in a `compiled_model`. It is a plain value of 8 bytes, which can be
/// copied, compared and hashed. Two cursors of one model are equal if all traces go on from them
/// alike.
struct cursor {
  state_id state = 0;                 ///< After a fault, the state before the event at fault.
  rejection fault = rejection::none;  ///< Why an event was refused, if one was.

  /// Whether the trace is rejected whatever follows.
  [[nodiscard]] bool has_failed() const { return fault != rejection::none; }

  friend auto operator<=>(const cursor&, const cursor&) = default;
  /// For Boost's containers. `std::hash` is specialised too.
  friend std::size_t hash_value(cursor at) {
    return std::size_t{at.state} * 4 + static_cast<std::size_t>(at.fault);
  }
};

}  // namespace tracefold

namespace std {

/// Lets a cursor be the key of a `std::unordered_map`.
template <>
struct hash<tracefold::cursor> {
  /// Takes O(1).
  size_t operator()(tracefold::cursor at) const noexcept { return hash_value(at); }
};

}  // namespace std
