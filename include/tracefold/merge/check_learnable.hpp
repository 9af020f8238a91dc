#pragma once

#include <string>

#include <tracefold/detail/require.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold {

/// Whether a learner can use the sample behind `tree`. It gives `errc::contradiction` if two equal
/// traces have opposite labels, unless `keep_majority`, or if a prefix-closed tree has a
/// `first_bad_prefix`. It gives `errc::no_negatives` if the learner `needs_negatives` and there are
/// none. Linear.
inline result<> check_learnable(const prefix_tree& tree, bool needs_negatives, bool keep_majority) {
  if (const auto& clash = tree.first_contradiction(); clash && !keep_majority) {
    return detail::fault(errc::contradiction,
                         "traces " + std::to_string(clash->first + 1) + " and " +
                             std::to_string(clash->second + 1) +
                             " of the sample are equal but have opposite labels",
                         {"keep_majority"});
  }
  if (const auto& clash = tree.first_bad_prefix()) {
    return detail::fault(errc::contradiction,
                         "trace " + std::to_string(clash->first + 1) +
                             " of the sample is negative, but the positive trace " +
                             std::to_string(clash->second + 1) + " starts with it",
                         {"prefix_closed"});
  }
  if (needs_negatives && !tree.has(label::negative)) {
    return detail::fault(
        errc::no_negatives,
        "without negative traces this method would merge everything into one state; "
        "the methods that suit positive traces are ktails, bayes and alergia");
  }
  return {};
}

}  // namespace tracefold
