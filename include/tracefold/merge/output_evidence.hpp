#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tracefold/detail/require.hpp>
#include <tracefold/merge/detail/likelihood_tables.hpp>
#include <tracefold/merge/merge_site.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold {

/// For Mealy machines. The prefix tree is over inputs, and each of its transitions has a
/// *reaction*: a number that stands for its input and output together. A merge that gives one input
/// two outputs is vetoed. A transition that both states have counts -log P(output | input), so that
/// agreeing on a rare output is strong evidence.
class output_evidence {
 public:
  using state_data = no_data;
  using edge_data = std::uint32_t;  ///< The reaction plus 1.

  /// `reactions` is by node, for the transition that enters it. It must outlive this.
  explicit output_evidence(std::span<const event_id> reactions) : reactions_(reactions) {}

  void prepare(const prefix_tree& tree) {
    detail::require(reactions_.size() == tree.size(), "each node of the tree needs a reaction");
    std::vector<double> of_input(tree.event_count());
    std::vector<event_id> inputs;
    for (state_id node = 1; node < tree.size(); ++node) {
      inputs.resize(std::max<std::size_t>(inputs.size(), reactions_[node] + 1));
      surprises_.resize(inputs.size());
      ++of_input[inputs[reactions_[node]] = tree.event(node)];
      ++surprises_[reactions_[node]];
    }
    for (std::size_t reaction = 0; reaction < inputs.size(); ++reaction) {
      surprises_[reaction] = detail::on_grid(
          std::log((of_input[inputs[reaction]] + 1) / std::max(surprises_[reaction], 1.0)));
    }
  }

  [[nodiscard]] static no_data describe(const prefix_node& /*node*/) { return {}; }
  [[nodiscard]] edge_data describe_edge(const prefix_node& node) const {
    return reactions_[node.id] + 1;
  }
  static double merge(no_data& /*kept*/, no_data /*folded*/) { return -0.0; }

  double merge_edge(no_data& /*kept*/, edge_data& kept_edge, no_data /*folded*/,
                    edge_data folded_edge) const {
    if (kept_edge == 0) {
      kept_edge = folded_edge;
      return 0;
    }
    return kept_edge == folded_edge ? surprises_[kept_edge - 1] : veto;
  }

 private:
  std::span<const event_id> reactions_;
  std::vector<double> surprises_;  // By reaction.
};

}  // namespace tracefold
