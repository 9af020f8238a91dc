#pragma once

#include <tracefold/merge/evidence.hpp>
#include <tracefold/merge/merge_site.hpp>
#include <tracefold/traces/detail/joined_labels.hpp>

namespace tracefold {

/// EDSM (Lang, Pearlmutter and Price, 1998): each pair of equally labelled states counts 1.
struct edsm_evidence {
  using state_data = label;
  static constexpr bool needs_negatives = true;

  [[nodiscard]] static label describe(const prefix_node& node) { return node.mark; }

  static double merge(label& kept, label folded) {
    const bool both = (static_cast<unsigned>(kept) & static_cast<unsigned>(folded)) != 0;
    kept = detail::joined(kept, folded);
    return static_cast<int>(both);
  }
};

/// RPNI (Oncina and García, 1992): no evidence. With `first_blue`, the first consistent merge in
/// shortlex order wins, which finds the minimal DFA from a characteristic sample.
struct rpni_evidence {
  using state_data = no_data;
  static constexpr bool needs_negatives = true;

  [[nodiscard]] static no_data describe(const prefix_node& /*node*/) { return {}; }
  static double merge(no_data& /*kept*/, no_data /*folded*/) { return 0; }
  /// Not 0, so that noise and weights, which multiply it, can break the ties.
  [[nodiscard]] static double score(double /*total*/, const merge_site<no_data>& /*site*/) {
    return 1;
  }
};

}  // namespace tracefold
