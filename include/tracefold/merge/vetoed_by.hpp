#pragma once

#include <cstdint>
#include <utility>

#include <tracefold/merge/evidence.hpp>

namespace tracefold {

/// Scores as `Scorer` does, among the merges that `Judge` does not veto.
template <evidence_policy Scorer, evidence_policy Judge>
class vetoed_by {
  using scorer_type = evidence_defaults<Scorer>;
  using judge_type = evidence_defaults<Judge>;

 public:
  struct state_data {
    typename scorer_type::state_data scorer;
    typename judge_type::state_data judge;
  };
  struct edge_data {
    typename scorer_type::edge_data scorer;
    typename judge_type::edge_data judge;
  };
  static constexpr bool sees_all_edges = scorer_type::sees_all_edges || judge_type::sees_all_edges;
  static constexpr bool has_likelihood = scorer_type::has_likelihood;
  static constexpr bool needs_negatives =
      scorer_type::needs_negatives && judge_type::needs_negatives;

  vetoed_by(Scorer scorer, Judge judge) : scorer_(std::move(scorer)), judge_(std::move(judge)) {}

  void prepare(const prefix_tree& tree) {
    scorer_.prepare(tree);
    judge_.prepare(tree);
  }

  [[nodiscard]] state_data describe(const prefix_node& node) const {
    return {scorer_.describe(node), judge_.describe(node)};
  }
  [[nodiscard]] edge_data describe_edge(const prefix_node& node) const {
    return {scorer_.describe_edge(node), judge_.describe_edge(node)};
  }
  [[nodiscard]] std::uint32_t weight(const prefix_node& node) const { return scorer_.weight(node); }
  [[nodiscard]] double log_likelihood(const state_data& data) const {
    return scorer_.log_likelihood(data.scorer);
  }
  [[nodiscard]] double threshold() const { return scorer_.threshold(); }

  [[nodiscard]] double score(double total, const merge_site<state_data>& site) const {
    return scorer_.score(total, {site.red, site.blue, site.red_data.scorer, site.blue_data.scorer});
  }

  double merge(state_data& kept, const state_data& folded) const {
    return judge_.merge(kept.judge, folded.judge) == veto
               ? veto
               : scorer_.merge(kept.scorer, folded.scorer);
  }

  double merge_edge(state_data& kept, edge_data& kept_edge, const state_data& folded,
                    const edge_data& folded_edge) const {
    return judge_.merge_edge(kept.judge, kept_edge.judge, folded.judge, folded_edge.judge) == veto
               ? veto
               : scorer_.merge_edge(kept.scorer, kept_edge.scorer, folded.scorer,
                                    folded_edge.scorer);
  }

 private:
  scorer_type scorer_;
  judge_type judge_;
};

}  // namespace tracefold
