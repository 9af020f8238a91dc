#pragma once

#include <cstddef>
#include <cstdint>

namespace tracefold {

/// Why a trace is rejected.
enum class rejection : std::uint8_t {
  none,              ///< It is accepted.
  unknown_event,     ///< The model has never seen the event.
  unexpected_event,  ///< The model knows the event, but not at this point.
  early_end,         ///< The trace stops where the model goes on.
};

/// What a model says of one trace.
struct verdict {
  rejection reason = rejection::none;
  /// The index of the event at fault, from 0. If no event is at fault, the length of the trace.
  std::size_t position = 0;

  friend bool operator==(const verdict&, const verdict&) = default;

  /// Whether the model accepts the trace.
  [[nodiscard]] bool accepted() const { return reason == rejection::none; }
};

}  // namespace tracefold
