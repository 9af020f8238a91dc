#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include <tracefold/ensemble/detail/choose.hpp>
#include <tracefold/ensemble/detail/review_by_labels.hpp>
#include <tracefold/ensemble/detail/review_by_walks.hpp>
#include <tracefold/ensemble/learn_options.hpp>

namespace tracefold::detail {

/// The share of wrong labels that repeated traces show, where each repeat is held out against the
/// others. It is absent if they are too few to tell, or disagree so often that the events do not
/// decide the label.
inline std::optional<double> share_among_repeats(const prefix_tree& tree) {
  constexpr std::size_t least_disputes = 8;
  constexpr double most_share = 0.25;
  if (tree.disputed_count() < least_disputes) {
    return std::nullopt;
  }
  const double share = tree.repeat_disagreement() / 2;
  return share < most_share ? std::optional(std::max(share, least_wrong_share)) : std::nullopt;
}

/// Which labels of `tree` the learner in `options` is to overrule.
template <class = void>
label_review review_labels(const prefix_tree& tree, const learn_options& options,
                           const search_options& search) {
  const bool estimates = !options.wrong_labels && !options.run.merging.prefix_closed &&
                         (options.learner == method::automatic || options.learner == method::best);
  if (!tree.has(label::negative) || (!estimates && options.wrong_labels.value_or(0) == 0)) {
    return {};
  }
  const auto share = estimates && !options.run.merging.keep_majority ? share_among_repeats(tree)
                                                                     : options.wrong_labels;
  // With so many events, most transitions have one trace, and nothing could speak against its
  // label.
  if (constexpr std::size_t most_events = 1024; !share && tree.event_count() > most_events) {
    return {};
  }
  return has_structure(tree) ? review_by_walks(tree, share, search)
                             : review_by_labels(tree, share, search);
}

}  // namespace tracefold::detail
