#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <tracefold/detail/require.hpp>
#include <tracefold/merge/evidence.hpp>

namespace tracefold {

/// ALERGIA (Carrasco and Oncina, 1994): vetoes a pair of states unless positive traces end in
/// them, and leave them by each event, equally often within Hoeffding's bound. The evidence is the
/// number of outcomes that both states have.
class alergia_evidence {
 public:
  struct state_data {
    std::uint32_t visits;
    std::uint32_t ends;
    std::uint32_t busiest;  ///< No event was taken more often.
  };
  using edge_data = std::uint32_t;
  static constexpr bool sees_all_edges = true;

  /// `significance` is the chance, at most, that one test parts two equal states.
  explicit alergia_evidence(double significance = 0.05)
      : width_(std::sqrt(std::log(2 / significance) / 2)) {
    detail::require(significance > 0 && significance <= 1,
                    "the significance must be above 0 and at most 1");
  }

  [[nodiscard]] static state_data describe(const prefix_node& node) {
    return {node.positives, node.positive_ends,
            node.positives - node.positive_ends - node.positive_children + 1};
  }
  [[nodiscard]] static edge_data describe_edge(const prefix_node& node) { return node.positives; }
  [[nodiscard]] static std::uint32_t weight(const prefix_node& node) { return node.positives; }

  /// If every event of `kept` is rare, none can fail its test. Skipping them keeps a large alphabet
  /// cheap.
  [[nodiscard]] bool ignores_absent_edges(const state_data& kept, const state_data& folded) const {
    return kept.visits == 0 || folded.visits == 0 ||
           static_cast<double>(kept.busiest) / kept.visits < bound(kept, folded);
  }

  double merge_edge(state_data& kept, edge_data& kept_count, const state_data& folded,
                    edge_data folded_count) const {
    kept.busiest = std::max(kept.busiest, kept_count + folded_count);
    return pool(kept, kept_count, folded, folded_count);
  }

  double merge(state_data& kept, const state_data& folded) const {
    const double evidence = pool(kept, kept.ends, folded, folded.ends);
    kept.visits += folded.visits;
    return evidence;
  }

 private:
  [[nodiscard]] double bound(const state_data& kept, const state_data& folded) const {
    return width_ * (1 / std::sqrt(kept.visits) + 1 / std::sqrt(folded.visits));
  }

  /// Tests one outcome, and adds its counts.
  double pool(const state_data& kept, std::uint32_t& kept_count, const state_data& folded,
              std::uint32_t folded_count) const {
    const double one = kept_count;
    const double other = folded_count;
    kept_count += folded_count;
    if (kept.visits == 0 || folded.visits == 0) {
      return 0;
    }

    if (std::abs(one / kept.visits - other / folded.visits) >= bound(kept, folded)) {
      return veto;
    }
    return one > 0 && other > 0 ? 1 : 0;
  }

  double width_;
};

}  // namespace tracefold
