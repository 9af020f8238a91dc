#pragma once

#include <cstdint>

#include <tracefold/merge/evidence.hpp>

namespace tracefold {

/// Each pair of transitions that positive traces use counts 1 (Heule and Verwer, 2013).
struct overlap_evidence {
  using state_data = no_data;
  using edge_data = bool;

  [[nodiscard]] static no_data describe(const prefix_node& /*node*/) { return {}; }
  [[nodiscard]] static bool describe_edge(const prefix_node& node) { return node.positives != 0; }
  [[nodiscard]] static std::uint32_t weight(const prefix_node& node) { return node.positives; }
  static double merge(no_data& /*kept*/, no_data /*folded*/) { return 0; }

  static double merge_edge(no_data& /*kept*/, bool& kept_used, no_data /*folded*/,
                           bool folded_used) {
    const bool both = kept_used && folded_used;
    kept_used = kept_used || folded_used;
    return both ? 1 : 0;
  }
};

}  // namespace tracefold
