#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include <tracefold/detail/scratch.hpp>
#include <tracefold/merge/detail/fold_log.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

/// The engine's states for at most two events. Each holds both its transitions, so a fold does
/// not branch on the shape of the tree.
template <class Evidence>
class binary_nodes {
 public:
  struct node {
    std::array<state_id, 2> targets{no_id, no_id};
    [[no_unique_address]] typename Evidence::edge_data first_edge{};
    [[no_unique_address]] typename Evidence::edge_data second_edge{};
    [[no_unique_address]] typename Evidence::state_data data;
    label mark;
  };
  using cursor = fold_cursor<node>;
  static constexpr std::size_t saves_per_pair = 1;

  binary_nodes(const prefix_tree& tree, const Evidence& evidence) : nodes_(tree.memory()) {
    nodes_.reserve(tree.size());
    for (state_id id = 0; id < tree.size(); ++id) {
      const prefix_node told = tree[id];
      node made{.data = evidence.describe(told), .mark = told.mark};
      for (state_id child = tree.first_child(id); child < tree.first_child(id + 1); ++child) {
        made.targets[tree.event(child)] = child;
        (tree.event(child) == 0 ? made.first_edge : made.second_edge) =
            evidence.describe_edge(tree[child]);
      }
      nodes_.push_back(made);
    }
  }

  [[nodiscard]] node* data() { return nodes_.data(); }
  [[nodiscard]] const node& operator[](state_id id) const { return nodes_[id]; }
  void make_red(state_id /*id*/) {}
  void keep_fold() {}
  void undo_fold() {}

  /// Calls `visit(event, target)` for each transition.
  template <class Visit>
  void for_each_edge(state_id id, Visit visit) const {
    for (const event_id event : {0U, 1U}) {
      if (nodes_[id].targets[event] != no_id) {
        visit(event, nodes_[id].targets[event]);
      }
    }
  }

  void redirect(state_id parent, event_id event, state_id /*blue*/, state_id red, cursor& log) {
    log.save(nodes_[parent]).targets[event] = red;
  }

  /// Queues the targets of the events that both have, hands `kept` the other transitions of
  /// `folded`, calling `on_adopt(target)`, and returns the transitions' evidence.
  template <class OnAdopt>
  double fold_edges(node& kept, const node& folded, const Evidence& evidence, cursor& log,
                    OnAdopt on_adopt) {
    for (const std::size_t event : {0U, 1U}) {
      const state_id mine = kept.targets[event];
      const state_id theirs = folded.targets[event];
      log.queue({mine, theirs}, std::max(mine, theirs) != no_id);
      kept.targets[event] = mine & (theirs | (0U - static_cast<state_id>(mine != no_id)));
      if (mine == no_id && theirs != no_id) {
        on_adopt(theirs);
      }
    }
    const auto edge = [&](std::size_t event, auto& mine, const auto& theirs) {
      const bool seen = (Evidence::sees_all_edges ? kept : folded).targets[event] != no_id;
      return seen ? evidence.merge_edge(kept.data, mine, folded.data, theirs) : -0.0;
    };
    const double first = edge(0, kept.first_edge, folded.first_edge);
    return first + edge(1, kept.second_edge, folded.second_edge);
  }

 private:
  scratch<node> nodes_;
};

}  // namespace tracefold::detail
