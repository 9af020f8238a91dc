#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <tracefold/detail/require.hpp>
#include <tracefold/merge/bayes.hpp>
#include <tracefold/merge/detail/support_prior.hpp>

namespace tracefold {

/// Like `bayes_evidence`, with a prior that suits machines: a state allows some events and forbids
/// the rest, and takes those that it allows about equally often. Traces that never take an event
/// are then evidence that it is forbidden.
class support_evidence {
 public:
  struct state_data {
    double likelihood;  ///< The log marginal likelihood of this state's outcomes.
    double of_events;   ///< The share in it of the events' counts.
    std::uint32_t visits;
    std::uint32_t ends;
    std::uint32_t events;
    bool rejects;
  };
  using edge_data = std::uint32_t;

  /// `evenness` is an allowed event's Dirichlet weight, rounded to a half: the higher, the more
  /// equally often a state takes its events.
  explicit support_evidence(double evenness = 5)
      : halves_(static_cast<std::size_t>(std::lround(2 * evenness))) {
    detail::require(evenness >= 0.5 && evenness <= 100, "the evenness must be from 0.5 to 100");
  }

  void prepare(const prefix_tree& tree) {
    tree_ = &tree;
    prior_ = std::make_shared<const detail::support_prior>(tree.event_count(), halves_,
                                                           detail::distinct_positive_steps(tree));
  }

  [[nodiscard]] state_data describe(const prefix_node& node) const {
    state_data data{0,
                    0,
                    node.distinct_positives,
                    node.positive_ends != 0 ? 1U : 0U,
                    0,
                    node.mark == label::negative};
    for (state_id child = tree_->first_child(node.id); child < tree_->first_child(node.id + 1);
         ++child) {
      edge_data none = 0;
      merge_edge(data, none, data, describe_edge((*tree_)[child]));
    }
    data.likelihood = likelihood_from_counts(data);
    return data;
  }

  [[nodiscard]] static edge_data describe_edge(const prefix_node& node) {
    return node.distinct_positives;
  }
  [[nodiscard]] static std::uint32_t weight(const prefix_node& node) {
    return node.distinct_positives;
  }
  [[nodiscard]] static double log_likelihood(const state_data& data) { return data.likelihood; }
  [[nodiscard]] static double threshold() { return 2; }

  double merge_edge(state_data& kept, edge_data& kept_count, const state_data& /*folded*/,
                    edge_data folded_count) const {
    kept.events += static_cast<std::uint32_t>(kept_count == 0 && folded_count != 0);
    kept.of_events +=
        prior_->event_counts[kept_count + folded_count] - prior_->event_counts[kept_count];
    kept_count += folded_count;
    return -0.0;
  }

  /// Two states that both reject count a little, as in EDSM, which helps where positive traces
  /// are few. That steers the merges but is no part of `likelihood`.
  double merge(state_data& kept, const state_data& folded) const {
    constexpr double agreement = 1;
    const double apart = kept.likelihood + folded.likelihood;
    kept.visits += folded.visits;
    kept.ends += folded.ends;
    kept.likelihood = likelihood_from_counts(kept);
    const double gain = kept.likelihood - apart;
    const bool both_reject = kept.rejects && folded.rejects;
    kept.rejects = kept.rejects || folded.rejects;
    return gain + (both_reject ? agreement : 0);
  }

 private:
  [[nodiscard]] double likelihood_from_counts(const state_data& data) const {
    return (*prior_)(data.visits, data.events, data.ends != 0) + data.of_events +
           prior_->end_counts[data.ends];
  }

  std::size_t halves_;
  const prefix_tree* tree_ = nullptr;
  std::shared_ptr<const detail::support_prior> prior_;
};

}  // namespace tracefold
