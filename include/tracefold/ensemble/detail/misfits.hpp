#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include <tracefold/analysis/scores.hpp>
#include <tracefold/merge/detail/extract.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

/// For each node of `tree`, whether `model` classifies it against its label.
inline std::vector<bool> find_misfits(const prefix_tree& tree, const graph<>& model) {
  const std::vector<state_id> states = run_tree(tree, model, [](state_id, std::size_t) {});
  std::vector<bool> misfits(tree.size());
  for (state_id node = 0; node < tree.size(); ++node) {
    const bool is_accepted = states[node] != no_id && model.is_accepting(states[node]);
    misfits[node] = tree.mark(node) == (is_accepted ? label::negative : label::positive);
  }
  return misfits;
}

/// The share of the distinct labelled traces of `tree` that are `chosen`.
inline double share_of_traces(const prefix_tree& tree, const std::vector<bool>& chosen) {
  double part = 0;
  double all = 0;
  for (state_id node = 0; node < tree.size(); ++node) {
    all += tree.mark(node) != label::none ? 1 : 0;
    part += chosen[node] ? 1 : 0;
  }
  return all == 0 ? 0 : part / all;
}

/// Whether the misfits of `model` gather in some states, by a chi-squared test. Wrong labels fall
/// evenly, so the model is then at fault.
inline bool has_clustered_misfits(const prefix_tree& tree, const graph<>& model) {
  const std::vector<state_id> states = run_tree(tree, model, [](state_id, std::size_t) {});
  const std::vector<bool> misfits = find_misfits(tree, model);
  const double share = share_of_traces(tree, misfits);
  std::vector<double> expected(model.state_count());
  std::vector<double> seen(model.state_count());
  for (state_id node = 0; node < tree.size(); ++node) {
    if (states[node] != no_id && tree.mark(node) != label::none) {
      expected[states[node]] += share;
      seen[states[node]] += misfits[node] ? 1 : 0;
    }
  }
  double excess = 0;
  double tested = 0;
  for (state_id state = 0; state < model.state_count(); ++state) {
    if (expected[state] != 0) {
      excess += std::pow(seen[state] - expected[state], 2) / (expected[state] * (1 - share)) - 1;
      ++tested;
    }
  }
  return excess > 2.5 * std::sqrt(2 * tested);
}

/// Whether `model` takes far fewer bits to write down than the labels of `tree` do. A learner that
/// has found no pattern needs about a bit for each label.
inline bool describes_briefly(const prefix_tree& tree, const graph<>& model) {
  const double states = model.state_count();
  // A transition that first reaches a state need not name it.
  const double bits =
      states + (static_cast<double>(model.transition_count()) - states + 1) * std::log2(states);
  double labels = 0;
  for (state_id node = 0; node < tree.size(); ++node) {
    labels += tree.mark(node) != label::none ? 1 : 0;
  }
  return 2 * bits < labels;
}

/// Compares two learners on the same held-out traces.
struct paired_mistakes {
  double only_strict = 0;
  double only_tolerant = 0;

  void add(bool strict_is_wrong, bool tolerant_is_wrong) {
    only_strict += strict_is_wrong && !tolerant_is_wrong ? 1 : 0;
    only_tolerant += tolerant_is_wrong && !strict_is_wrong ? 1 : 0;
  }

  /// By how many standard errors the tolerant learner is ahead, in a sign test.
  [[nodiscard]] double tolerant_lead() const {
    return (only_strict - only_tolerant) / std::sqrt(std::max(only_strict + only_tolerant, 1.0));
  }
};

/// What a look for wrong labels has found.
struct label_review {
  /// By node: the traces to leave out. It is empty if all labels are to be trusted.
  std::vector<bool> doubted{};
  double wrong_share = 0;
  /// A finished model that fits all other traces, if the review has made one.
  std::optional<graph<>> model{};
  /// How a model did on traces that it had not seen, if the review has tried that.
  std::optional<confusion> held_out{};

  [[nodiscard]] bool trusts_all() const { return doubted.empty(); }
};

/// Where the share of wrong labels is not known, the learners start from this one.
inline constexpr double usual_wrong_share = 0.05;

/// Fewer misfits than this are put down to the learner, and not to the labels.
inline constexpr double least_wrong_share = 0.002;

}  // namespace tracefold::detail
