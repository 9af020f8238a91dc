#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <tracefold/merge/detail/evidence_members.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold {

/// Says how strongly the data supports a merge. A policy needs only
///
///     struct state_data { ... };                                  // trivially copyable
///     state_data describe(const prefix_node&) const;
///     double merge(state_data& kept, const state_data& folded) const;
///
/// `merge` adds `folded` to `kept`, and returns the evidence for that pair, or `veto`. Merging two
/// states also merges their successors, which is called a fold. The engine adds up the evidence of
/// all pairs in a fold, and undoes the fold itself. It never joins a positive and a negative trace,
/// unless the policy has a `label_of`. `evidence_defaults` lists the optional members. A member
/// that has one of their names but another signature is a compile error.
template <class Policy>
concept evidence_policy =
    std::copy_constructible<Policy> && std::is_trivially_copyable_v<typename Policy::state_data> &&
    requires(const Policy& policy, const prefix_node& node) {
      { policy.describe(node) } -> std::convertible_to<typename Policy::state_data>;
    } && detail::merge_is_const_and_returns_a_number<Policy> &&
    detail::merge_takes_kept_by_reference<Policy> && detail::optional_evidence_members_fit<Policy>;

/// Wraps a policy, and gives each optional member that it lacks its default. To write a wrapper of
/// your own, derive from this and hide the members that you change.
template <evidence_policy Policy>
class evidence_defaults {
 public:
  using state_data = typename Policy::state_data;
  /// Data on a transition, which starts as `describe_edge` of the node that it enters.
  /// A value-initialised one stands for no transition.
  using edge_data = typename detail::edge_data_of<Policy>::type;

  /// Whether `merge_edge` is also called for the events that only `kept` has.
  static constexpr bool sees_all_edges = requires { requires Policy::sees_all_edges; };
  /// Whether the policy would fold a sample without negative traces into one state.
  static constexpr bool needs_negatives = requires { requires Policy::needs_negatives; };

  explicit evidence_defaults(Policy policy) : policy_(std::move(policy)) {}

  /// Called once, before anything else.
  void prepare([[maybe_unused]] const prefix_tree& tree) {
    if constexpr (requires { policy_.prepare(tree); }) {
      policy_.prepare(tree);
    }
  }

  /// The data of a state that is still one node of the prefix tree.
  [[nodiscard]] state_data describe(const prefix_node& node) const {
    return policy_.describe(node);
  }
  /// Adds `folded` to `kept`, and returns the evidence that the two are one state, or `veto`.
  double merge(state_data& kept, const state_data& folded) const {
    return policy_.merge(kept, folded);
  }

  /// The data of the transition that enters `node`.
  [[nodiscard]] edge_data describe_edge([[maybe_unused]] const prefix_node& node) const {
    if constexpr (has_edges) {
      return policy_.describe_edge(node);
    } else {
      return {};
    }
  }

  /// Like `merge`, for each event that `folded` has. It is called before `merge`.
  double merge_edge([[maybe_unused]] state_data& kept, [[maybe_unused]] edge_data& kept_edge,
                    [[maybe_unused]] const state_data& folded,
                    [[maybe_unused]] const edge_data& folded_edge) const {
    if constexpr (has_edges) {
      return policy_.merge_edge(kept, kept_edge, folded, folded_edge);
    } else {
      return -0.0;  // Unlike 0, adding this compiles to nothing.
    }
  }

  /// For a policy with `sees_all_edges`: whether the events that only `kept` has may be skipped for
  /// this pair.
  [[nodiscard]] bool ignores_absent_edges([[maybe_unused]] const state_data& kept,
                                          [[maybe_unused]] const state_data& folded) const {
    if constexpr (requires { policy_.ignores_absent_edges(kept, folded); }) {
      return policy_.ignores_absent_edges(kept, folded);
    } else {
      return false;
    }
  }

  /// The weight of a node as a blue state. A node of weight 0 can block a merge, but is left out of
  /// the model.
  [[nodiscard]] std::uint32_t weight(const prefix_node& node) const {
    if constexpr (requires { policy_.weight(node); }) {
      return policy_.weight(node);
    } else {
      return node.visits;
    }
  }

  /// The score of a merge whose pairs' evidence sums to `total`.
  [[nodiscard]] double score(double total,
                             [[maybe_unused]] const merge_site<state_data>& site) const {
    if constexpr (requires { policy_.score(total, site); }) {
      return policy_.score(total, site);
    } else {
      return total;
    }
  }

  /// A merge must score more than this.
  [[nodiscard]] double threshold() const {
    if constexpr (requires { policy_.threshold(); }) {
      return policy_.threshold();
    } else {
      return veto;
    }
  }

  /// The log likelihood of the traces through a state. The searches of `learn` add it up over the
  /// states to compare finished models. If a policy has none, they compare the summed evidence.
  [[nodiscard]] double log_likelihood([[maybe_unused]] const state_data& data) const {
    if constexpr (requires { policy_.log_likelihood(data); }) {
      return policy_.log_likelihood(data);
    } else {
      return 0;
    }
  }

  /// The label of a state. A policy that has this member takes over the labels: the engine then
  /// lets positive and negative traces meet.
  [[nodiscard]] label label_of([[maybe_unused]] const state_data& data) const {
    if constexpr (judges_labels) {
      return policy_.label_of(data);
    } else {
      return label::none;
    }
  }

  /// Whether the policy has a `label_of` of its own.
  static constexpr bool judges_labels =
      !detail::lacks_label_of<Policy> && !requires { requires !Policy::judges_labels; };

  /// A trial is given up, like a vetoed one, once the sum of its evidence has fallen to this.
  [[nodiscard]] double lowest_total() const {
    if constexpr (requires { policy_.lowest_total(); }) {
      return policy_.lowest_total();
    } else {
      return veto;
    }
  }

  /// Whether the policy has a `log_likelihood` of its own.
  static constexpr bool has_likelihood =
      !detail::lacks_log_likelihood<Policy> && !requires { requires !Policy::has_likelihood; };

 private:
  static constexpr bool has_edges = !std::same_as<edge_data, no_data>;

  Policy policy_;
};

}  // namespace tracefold
