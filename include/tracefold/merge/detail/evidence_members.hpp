#pragma once

#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <tracefold/core/detail/concept_parts.hpp>
#include <tracefold/merge/detail/member_names.hpp>
#include <tracefold/merge/merge_site.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

template <class Policy>
struct edge_data_of {
  using type = no_data;
};

template <class Policy>
  requires requires { typename Policy::edge_data; }
struct edge_data_of<Policy> {
  using type = typename Policy::edge_data;
};

template <class Policy>
using data_t = typename Policy::state_data;
template <class Policy>
using edge_t = typename edge_data_of<Policy>::type;

template <class Result, class... Parameters>
std::tuple<Parameters...> parameters_of(Result (*)(Parameters...));
template <class Result, class Class, class... Parameters>
std::tuple<Parameters...> parameters_of(Result (Class::*)(Parameters...) const);

template <class Function, std::size_t Place>
concept takes_reference = std::is_reference_v<
    std::tuple_element_t<Place, decltype(parameters_of(std::declval<Function>()))>>;

// Each concept below says how one member must be declared, and its name is what the compiler
// prints when the member is not.

/// A `merge` that took `kept` by value would add to a copy.
template <class Policy>
concept merge_takes_kept_by_reference =
    std::is_empty_v<data_t<Policy>> || !requires(const Policy& policy, data_t<Policy> data) {
      policy.merge(std::move(data), std::as_const(data));
    } || takes_reference<decltype(&Policy::merge), 0>;

template <class Policy>
concept merge_edge_takes_kept_edge_by_reference =
    std::is_empty_v<edge_t<Policy>> ||
    !requires(const Policy& policy, data_t<Policy> data, edge_t<Policy> edge) {
      policy.merge_edge(data, std::move(edge), std::as_const(data), std::as_const(edge));
    } || takes_reference<decltype(&Policy::merge_edge), 1>;

template <class Policy>
concept merge_is_const_and_returns_a_number = requires(const Policy& policy, data_t<Policy> data) {
  { policy.merge(data, std::as_const(data)) } -> real_number;
};

template <class Policy>
concept edge_data_describe_edge_and_merge_edge_come_together =
    (std::same_as<edge_t<Policy>, no_data> && lacks_describe_edge<Policy> &&
     lacks_merge_edge<Policy>) ||
    requires(const Policy& policy, const prefix_node& node, data_t<Policy> data,
             edge_t<Policy> edge) {
      requires std::is_trivially_copyable_v<typename Policy::edge_data>;
      { policy.describe_edge(node) } -> std::convertible_to<edge_t<Policy>>;
      { policy.merge_edge(data, edge, std::as_const(data), std::as_const(edge)) } -> real_number;
    };

template <class Policy>
concept prepare_takes_a_const_prefix_tree =
    lacks_prepare<Policy> ||
    requires(Policy& policy, const prefix_tree& tree) { policy.prepare(tree); };

template <class Policy>
concept weight_is_const_and_returns_an_integer =
    lacks_weight<Policy> || requires(const Policy& policy, const prefix_node& node) {
      { policy.weight(node) } -> count_like;
    };

template <class Policy>
concept score_is_const_and_takes_a_total_and_a_site =
    lacks_score<Policy> || requires(const Policy& policy, const merge_site<data_t<Policy>>& site) {
      { policy.score(0.0, site) } -> real_number;
    };

template <class Policy>
concept threshold_is_const_and_returns_a_number =
    lacks_threshold<Policy> || requires(const Policy& policy) {
      { policy.threshold() } -> real_number;
    };

template <class Policy>
concept log_likelihood_is_const_and_returns_a_number =
    lacks_log_likelihood<Policy> || requires(const Policy& policy, const data_t<Policy>& data) {
      { policy.log_likelihood(data) } -> real_number;
    };

template <class Policy>
concept ignores_absent_edges_is_const_and_returns_bool =
    lacks_ignores_absent_edges<Policy> ||
    requires(const Policy& policy, const data_t<Policy>& data) {
      { policy.ignores_absent_edges(data, data) } -> truth_value;
    };

template <class Policy>
concept label_of_is_const_and_returns_a_label =
    lacks_label_of<Policy> || requires(const Policy& policy, const data_t<Policy>& data) {
      { policy.label_of(data) } -> std::same_as<label>;
    };

template <class Policy>
concept lowest_total_is_const_and_returns_a_number =
    lacks_lowest_total<Policy> || requires(const Policy& policy) {
      { policy.lowest_total() } -> real_number;
    };

template <class Policy>
concept sees_all_edges_is_a_static_constexpr_bool = lacks_sees_all_edges<Policy> || requires {
  requires truth_value<decltype(Policy::sees_all_edges)>;
  typename std::bool_constant<Policy::sees_all_edges>;
};

template <class Policy>
concept needs_negatives_is_a_static_constexpr_bool = lacks_needs_negatives<Policy> || requires {
  requires truth_value<decltype(Policy::needs_negatives)>;
  typename std::bool_constant<Policy::needs_negatives>;
};

template <class Policy>
concept optional_evidence_members_fit =
    edge_data_describe_edge_and_merge_edge_come_together<Policy> &&
    merge_edge_takes_kept_edge_by_reference<Policy> && prepare_takes_a_const_prefix_tree<Policy> &&
    weight_is_const_and_returns_an_integer<Policy> &&
    score_is_const_and_takes_a_total_and_a_site<Policy> &&
    threshold_is_const_and_returns_a_number<Policy> &&
    log_likelihood_is_const_and_returns_a_number<Policy> &&
    ignores_absent_edges_is_const_and_returns_bool<Policy> &&
    label_of_is_const_and_returns_a_label<Policy> &&
    lowest_total_is_const_and_returns_a_number<Policy> &&
    sees_all_edges_is_a_static_constexpr_bool<Policy> &&
    needs_negatives_is_a_static_constexpr_bool<Policy>;

}  // namespace tracefold::detail
