#pragma once

#include <limits>

#include <tracefold/core/ids.hpp>

namespace tracefold {

/// The evidence that forbids a merge.
inline constexpr double veto = -std::numeric_limits<double>::infinity();

/// The red and the blue state of a merge, as they are before it.
template <class Data>
struct merge_site {
  state_id red;
  state_id blue;
  Data red_data;
  Data blue_data;
};

/// The `state_data` or `edge_data` of a policy that keeps none.
struct no_data {
  friend bool operator==(no_data /*left*/, no_data /*right*/) { return true; }
};

}  // namespace tracefold
