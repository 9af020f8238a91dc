#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <tracefold/detail/require.hpp>
#include <tracefold/merge/detail/likelihood_tables.hpp>
#include <tracefold/merge/evidence.hpp>

namespace tracefold {

/// The gain in log marginal likelihood of the distinct positive traces, where each state has a
/// symmetric Dirichlet prior over its outcomes: each event, and the end. Negative traces only
/// forbid merges.
class bayes_evidence {
 public:
  struct state_data {
    std::uint32_t visits;
    std::uint32_t ends;
  };
  using edge_data = std::uint32_t;

  /// `mass` is the prior's total. A merge must gain more than `least_gain`. With `counts_repeats`,
  /// a trace counts as often as it occurs, which suits probabilities better than structure.
  explicit bayes_evidence(double mass = 1, double least_gain = 1, bool counts_repeats = false)
      : mass_(mass), least_gain_(least_gain), counts_repeats_(counts_repeats) {
    detail::require(mass > 0, "the prior's mass must be above 0");
  }

  void prepare(const prefix_tree& tree) {
    std::size_t most = 0;
    for (state_id node = 0; node < tree.size(); ++node) {
      most += weight(tree[node]);
    }
    using table = const std::vector<double>;
    totals_ = std::make_shared<table>(detail::log_rising_factorials(mass_, most));
    outcomes_ = std::make_shared<table>(
        detail::log_rising_factorials(mass_ / static_cast<double>(tree.event_count() + 1), most));
  }

  [[nodiscard]] state_data describe(const prefix_node& node) const {
    return {weight(node), counts_repeats_ ? node.positive_ends : std::min(node.positive_ends, 1U)};
  }
  [[nodiscard]] edge_data describe_edge(const prefix_node& node) const { return weight(node); }
  [[nodiscard]] std::uint32_t weight(const prefix_node& node) const {
    return counts_repeats_ ? node.positives : node.distinct_positives;
  }
  [[nodiscard]] double threshold() const { return least_gain_; }

  double merge_edge(const state_data& /*kept*/, edge_data& kept_count, const state_data& /*folded*/,
                    edge_data folded_count) const {
    return pool(*outcomes_, kept_count, folded_count);
  }

  double merge(state_data& kept, const state_data& folded) const {
    return pool(*outcomes_, kept.ends, folded.ends) - pool(*totals_, kept.visits, folded.visits);
  }

 private:
  static double pool(const std::vector<double>& table, std::uint32_t& kept, std::uint32_t folded) {
    const double apart = table[kept] + table[folded];
    kept += folded;
    return table[kept] - apart;
  }

  double mass_;
  double least_gain_;
  bool counts_repeats_;
  std::shared_ptr<const std::vector<double>> totals_;
  std::shared_ptr<const std::vector<double>> outcomes_;
};

}  // namespace tracefold
