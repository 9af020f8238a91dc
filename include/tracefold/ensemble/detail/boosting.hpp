#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/control.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/ensemble/detail/committee.hpp>
#include <tracefold/ensemble/detail/randomize.hpp>
#include <tracefold/ensemble/detail/validation.hpp>

namespace tracefold::detail {

inline constexpr double validation_share = 0.2;

/// The last node that `trace` reaches and that some trace of `tree` visits.
inline state_id last_node_on(const prefix_tree& tree, id_span trace) {
  state_id node = root;
  for (const event_id event : trace) {
    const state_id child = tree.child(node, event);
    if (child == no_id || tree.visits(child) == 0) {
      break;
    }
    node = child;
  }
  return node;
}

/// The log odds of being right, with one success and one failure added, and a small floor.
inline double vote_weight(const confusion& counts) {
  const auto right = static_cast<double>(counts.true_positives + counts.true_negatives + 1);
  const auto wrong = static_cast<double>(counts.false_positives + counts.false_negatives + 1);
  // Sixteenths add up exactly, so a tie is a tie on every machine.
  return std::max(std::round(16 * std::log(right / wrong)), 1.0) / 16;
}

/// Algorithm 1 of the poster, on `tree`. `mistakes[i]` is where member i's mistakes ended.
template <class Evidence, class Selection>
committee boost_on(const prefix_tree& tree, const validation_set& checks, const Evidence& evidence,
                   const Selection& selection, const ensemble_options& options,
                   std::vector<std::vector<state_id>>& mistakes) {
  require(options.members >= 1, "an ensemble needs a member");
  committee boosted{{}, {{}}};
  std::vector<float> extra(tree.size());
  for (std::size_t index = 0; index < options.members && boosted.stopped == stop_reason::finished;
       ++index) {
    (void)options.merging.control.proceed({"boosting", index, options.members});
    auto member = train_member(tree, evidence, selection, options, index, extra,
                               {options.merging.control.stop});
    boosted.stopped = member.stopped;
    if (member.stopped == stop_reason::finished || index == 0) {
      auto& ends = mistakes.emplace_back();
      boosted.rule.weights.push_back(vote_weight(checks.score(member.model, [&](id_span trace) {
        ++extra[ends.emplace_back(last_node_on(tree, trace))];
      })));
      boosted.members.push_back(std::move(member.model));
    }
  }
  boosted.rule.best = static_cast<std::size_t>(std::ranges::max_element(boosted.rule.weights) -
                                               boosted.rule.weights.begin());
  return boosted;
}

template <class Evidence, class Selection>
committee boost(const prefix_tree& tree, const std::optional<validation_set>& given,
                const Evidence& evidence, const Selection& selection,
                const ensemble_options& options) {
  std::vector<std::vector<state_id>> mistakes;
  if (given) {
    return boost_on(tree, *given, evidence, selection, options, mistakes);
  }
  const committee rehearsal = boost_on(
      validation_set::rest_of(tree, validation_share, options.seed),
      validation_set(tree, validation_share, options.seed), evidence, selection, options, mistakes);
  // The traces that were set aside are the user's training data too, so each member trains again.
  committee boosted = train_members(
      mistakes.size(), options.merging, [&](std::size_t index, const run_control& control) {
        std::vector<float> extra(tree.size());
        for (const auto& ends : std::span(mistakes).first(index)) {
          for (const state_id node : ends) {
            ++extra[node];
          }
        }
        return train_member(tree, evidence, selection, options, index, extra, control);
      });
  if (boosted.stopped == stop_reason::finished) {
    boosted.rule = rehearsal.rule;
    boosted.stopped = rehearsal.stopped;
  }
  return boosted;
}

}  // namespace tracefold::detail
