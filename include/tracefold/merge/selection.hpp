#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <tracefold/core/detail/concept_parts.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/merge/detail/member_names.hpp>

namespace tracefold {

/// A state that may be merged next. Ids are the prefix tree's, so they are in shortlex order.
struct blue_state {
  state_id id;
  std::uint32_t weight;
};

/// A merge that is consistent and scores above the evidence policy's threshold.
struct merge_candidate {
  state_id red;
  state_id blue;
  double score;
};

/// Red states are final, and blue states are their other children. A selection policy says which
/// blue states to try, when to promote, and which candidate wins:
///
///     std::int64_t rank(blue_state) const;  // blue states queue by rank, then by id
///     std::size_t width(std::size_t waiting) const;  // how many from its front are tried
///     bool promotes(const merge_candidate& best) const;  // though this blue state fits a red one
///     bool prefers(const merge_candidate&, const merge_candidate&) const;  // a strict weak order
///
/// If a tried blue state fits no red state, or `promotes` is true for its best merge, the first
/// such state turns red. Otherwise the preferred merge is made. Ties go to the earlier blue state,
/// and then to the lower red one. With the optional member `red_limit(blue_state, std::size_t
/// reds)`, only that many of the earliest red states are tried.
template <class Policy>
concept selection_policy =
    requires(const Policy& policy, blue_state blue, const merge_candidate& candidate) {
      { policy.rank(blue) } -> detail::count_like;
      { policy.width(std::size_t{}) } -> detail::count_like;
      { policy.promotes(candidate) } -> detail::truth_value;
      { policy.prefers(candidate, candidate) } -> detail::truth_value;
    } && (detail::lacks_red_limit<Policy> || requires(const Policy& policy, blue_state blue) {
      { policy.red_limit(blue, std::size_t{}) } -> detail::count_like;
    });

/// A selection policy that tries the first few blue states, and makes the merge with the highest
/// score.
struct best_score {
  bool heaviest_first = false;  ///< Otherwise in shortlex order.
  std::size_t blues = 1;        ///< How many blue states are tried in each step.
  /// How many red states are tried at most. Once there are more, a light blue state is tried
  /// against only `few`.
  std::size_t reds = no_id;
  /// Whether blue states are compared by how far their best merge leads their second best, and not
  /// by its score.
  bool by_lead = false;

  /// How many states are still tried where there are too many to try them all.
  static constexpr std::size_t few = 16;
  /// A blue state of at most this weight carries too little evidence to repay many trials.
  static constexpr std::uint32_t light = 4;

  [[nodiscard]] std::int64_t rank(blue_state blue) const {
    return heaviest_first ? -std::int64_t{blue.weight} : 0;
  }
  [[nodiscard]] std::size_t width(std::size_t waiting) const {
    return waiting <= blues ? blues : std::min<std::size_t>(blues, few);
  }
  [[nodiscard]] std::size_t red_limit(blue_state blue, std::size_t count) const {
    return count <= reds || blue.weight > light ? reds : few;
  }
  [[nodiscard]] static bool promotes(const merge_candidate& /*best*/) { return false; }
  [[nodiscard]] static bool prefers(const merge_candidate& one, const merge_candidate& other) {
    return one.score > other.score;
  }
};

/// Scores every blue state against every red one. While more than `most` blue states wait, which
/// happens only with hundreds of events, it tries just the first 16.
struct all_blues : best_score {
  explicit all_blues(std::size_t most = 4096) : best_score{false, most} {}
};

/// Scores only the most visited blue state.
struct heaviest_blue : best_score {
  heaviest_blue() : best_score{true, 1} {}
};

/// Scores only the first blue state in shortlex order.
struct first_blue : best_score {};

}  // namespace tracefold
