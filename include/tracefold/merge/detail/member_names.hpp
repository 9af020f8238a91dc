#pragma once

#include <type_traits>

namespace tracefold::detail {

/// Has a member of each name that a policy may have.
struct optional_members {
  int prepare, describe_edge, merge_edge, ignores_absent_edges, weight, score, threshold,
      log_likelihood, sees_all_edges, needs_negatives, red_limit, label_of, lowest_total;
};

template <class Policy>
struct policy_beside_members : Policy, optional_members {};

/// In this class, a name is ambiguous exactly if `Policy` has a member of that name, however that
/// is declared. This is how a member with a wrong signature is told from one that is absent.
template <class Policy>
using name_probe = std::conditional_t<std::is_class_v<Policy> && !std::is_final_v<Policy>,
                                      policy_beside_members<Policy>, optional_members>;

// A final class cannot be probed, but a member that is not overloaded still has an address.
template <class Policy>
concept lacks_prepare =
    requires { &name_probe<Policy>::prepare; } && !requires { &Policy::prepare; };
template <class Policy>
concept lacks_describe_edge =
    requires { &name_probe<Policy>::describe_edge; } && !requires { &Policy::describe_edge; };
template <class Policy>
concept lacks_merge_edge =
    requires { &name_probe<Policy>::merge_edge; } && !requires { &Policy::merge_edge; };
template <class Policy>
concept lacks_ignores_absent_edges = requires { &name_probe<Policy>::ignores_absent_edges; } &&
                                     !requires { &Policy::ignores_absent_edges; };
template <class Policy>
concept lacks_weight = requires { &name_probe<Policy>::weight; } && !requires { &Policy::weight; };
template <class Policy>
concept lacks_score = requires { &name_probe<Policy>::score; } && !requires { &Policy::score; };
template <class Policy>
concept lacks_threshold =
    requires { &name_probe<Policy>::threshold; } && !requires { &Policy::threshold; };
template <class Policy>
concept lacks_log_likelihood =
    requires { &name_probe<Policy>::log_likelihood; } && !requires { &Policy::log_likelihood; };
template <class Policy>
concept lacks_sees_all_edges =
    requires { &name_probe<Policy>::sees_all_edges; } && !requires { &Policy::sees_all_edges; };
template <class Policy>
concept lacks_needs_negatives =
    requires { &name_probe<Policy>::needs_negatives; } && !requires { &Policy::needs_negatives; };
template <class Policy>
concept lacks_label_of =
    requires { &name_probe<Policy>::label_of; } && !requires { &Policy::label_of; };
template <class Policy>
concept lacks_lowest_total =
    requires { &name_probe<Policy>::lowest_total; } && !requires { &Policy::lowest_total; };
template <class Policy>
concept lacks_red_limit =
    requires { &name_probe<Policy>::red_limit; } && !requires { &Policy::red_limit; };

}  // namespace tracefold::detail
