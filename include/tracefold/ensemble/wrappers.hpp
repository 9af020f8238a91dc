#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include <tracefold/core/random.hpp>
#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/random_stream.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/merge/evidence.hpp>

namespace tracefold {

/// Multiplies each score by 1 - R, with R uniform on (0, `noise`). R is drawn once for each pair
/// of states, so it does not depend on the order of the trials or on caching.
template <evidence_policy Policy>
class noisy : public evidence_defaults<Policy> {
  using inner = evidence_defaults<Policy>;

 public:
  noisy(Policy policy, double noise, std::uint64_t seed)
      : inner(std::move(policy)), noise_(noise), seed_(seed) {
    detail::require(noise >= 0 && noise <= 1, "the noise must be from 0 to 1");
  }

  [[nodiscard]] double score(double total,
                             const merge_site<typename inner::state_data>& site) const {
    const double drawn =
        detail::unit_fraction(detail::derive_seed(seed_, detail::join_ids(site.red, site.blue)));
    return (1 - noise_ * drawn) * inner::score(total, site);
  }

 private:
  double noise_;
  std::uint64_t seed_;
};

/// Multiplies each score by the mean weight of its two states. A state weighs 1, plus the extra
/// weight of each prefix-tree node that has been merged into it.
template <evidence_policy Policy>
class weighted : public evidence_defaults<Policy> {
  using inner = evidence_defaults<Policy>;

 public:
  using edge_data = typename inner::edge_data;
  struct state_data {
    typename inner::state_data own;
    float extra;

    /// Lets the engine see that a merge left a state as it was, and keep its scores.
    bool operator==(const state_data&) const
      requires std::equality_comparable<typename inner::state_data>
    = default;
  };

  /// `extra` is by node, and must outlive this. Nodes past its end have none.
  weighted(Policy policy, std::span<const float> extra) : inner(std::move(policy)), extra_(extra) {}

  [[nodiscard]] state_data describe(const prefix_node& node) const {
    return {inner::describe(node), node.id < extra_.size() ? extra_[node.id] : 0};
  }

  [[nodiscard]] double log_likelihood(const state_data& data) const {
    return inner::log_likelihood(data.own);
  }
  [[nodiscard]] label label_of(const state_data& data) const { return inner::label_of(data.own); }

  [[nodiscard]] bool ignores_absent_edges(const state_data& kept, const state_data& folded) const {
    return inner::ignores_absent_edges(kept.own, folded.own);
  }

  double merge(state_data& kept, const state_data& folded) const {
    kept.extra += folded.extra;
    return inner::merge(kept.own, folded.own);
  }

  double merge_edge(state_data& kept, edge_data& kept_edge, const state_data& folded,
                    const edge_data& folded_edge) const {
    return inner::merge_edge(kept.own, kept_edge, folded.own, folded_edge);
  }

  [[nodiscard]] double score(double total, const merge_site<state_data>& site) const {
    const double mean_weight =
        1 + static_cast<double>(site.red_data.extra + site.blue_data.extra) / 2;
    return mean_weight *
           inner::score(total, {site.red, site.blue, site.red_data.own, site.blue_data.own});
  }

 private:
  std::span<const float> extra_;
};

}  // namespace tracefold
