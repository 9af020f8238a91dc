#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include <tracefold/detail/require.hpp>
#include <tracefold/merge/detail/likelihood_tables.hpp>
#include <tracefold/merge/evidence.hpp>

namespace tracefold {

/// The evidence of a policy that knows nothing. `tolerant` wraps it to learn from the labels alone.
struct no_evidence {
  using state_data = no_data;
  static constexpr bool needs_negatives = true;

  [[nodiscard]] static no_data describe(const prefix_node& /*node*/) { return {}; }
  static double merge(no_data& /*kept*/, no_data /*folded*/) { return -0.0; }
  /// A merge that speaks a little against the labels is still cheaper than a new state.
  [[nodiscard]] static double threshold() { return -3; }
};

/// Replaces the veto of the labels by evidence, for a sample in which some labels are wrong.
///
/// A state is positive or negative with equal chance, and each trace that ends in it has the other
/// label with the chance `wrong_share`. A merge scores the gain in the log likelihood of the
/// labels, plus the evidence of `Policy`. A state takes the label of most of its traces.
template <evidence_policy Policy = no_evidence>
class tolerant : public evidence_defaults<Policy> {
  using inner = evidence_defaults<Policy>;

 public:
  using edge_data = typename inner::edge_data;

  struct state_data {
    [[no_unique_address]] typename inner::state_data own;
    std::int32_t margin;  ///< The positive traces that end here, less the negative ones.

    /// Lets the engine see that a merge left a state as it was, and keep its scores.
    bool operator==(const state_data&) const
      requires std::equality_comparable<typename inner::state_data>
    = default;
  };

  static constexpr bool judges_labels = true;
  static constexpr bool has_likelihood = true;

  /// `wrong_share` must be above 0 and below a half.
  explicit tolerant(double wrong_share, Policy policy = Policy()) : inner(std::move(policy)) {
    detail::require(wrong_share > 0 && wrong_share < 0.5,
                    "the share of wrong labels must be above 0 and below 0.5");
    const double log_odds = std::log((1 - wrong_share) / wrong_share);
    per_trace_ = detail::on_grid(log_odds / 2);
    for (std::size_t lead = 0; lead < offsets_.size(); ++lead) {
      offsets_[lead] =
          detail::on_grid(std::log((1 + std::exp(-log_odds * static_cast<double>(lead))) / 2));
    }
  }

  void prepare(const prefix_tree& tree) {
    tree_ = &tree;
    inner::prepare(tree);
  }

  [[nodiscard]] state_data describe(const prefix_node& node) const {
    return {inner::describe(node), static_cast<std::int32_t>(tree_->margin(node.id))};
  }

  double merge(state_data& kept, const state_data& folded) const {
    const double apart = of_labels(kept.margin) + of_labels(folded.margin);
    kept.margin += folded.margin;
    return of_labels(kept.margin) - apart + inner::merge(kept.own, folded.own);
  }

  double merge_edge(state_data& kept, edge_data& kept_edge, const state_data& folded,
                    const edge_data& folded_edge) const {
    return inner::merge_edge(kept.own, kept_edge, folded.own, folded_edge);
  }

  [[nodiscard]] bool ignores_absent_edges(const state_data& kept, const state_data& folded) const {
    return inner::ignores_absent_edges(kept.own, folded.own);
  }

  [[nodiscard]] double score(double total, const merge_site<state_data>& site) const {
    return inner::score(total, {site.red, site.blue, site.red_data.own, site.blue_data.own});
  }

  [[nodiscard]] double log_likelihood(const state_data& data) const {
    return inner::log_likelihood(data.own) + of_labels(data.margin);
  }

  [[nodiscard]] static label label_of(const state_data& data) {
    return data.margin > 0 ? label::positive : data.margin < 0 ? label::negative : label::none;
  }

  /// A right merge all but never sinks this low, and a wrong one soon does.
  [[nodiscard]] static double lowest_total() { return -10; }

 private:
  /// The log likelihood of a state's labels, less a part that no merge changes.
  [[nodiscard]] double of_labels(std::int32_t margin) const {
    const auto lead = static_cast<std::size_t>(std::abs(margin));
    return per_trace_ * static_cast<double>(lead) + offsets_[std::min(lead, offsets_.size() - 1)];
  }

  const prefix_tree* tree_ = nullptr;
  double per_trace_ = 0;
  std::array<double, 64>
      offsets_{};  // What a state with a small margin differs by from a clear one.
};

}  // namespace tracefold
