#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/merge/detail/fold_log.hpp>
#include <tracefold/merge/merge_site.hpp>
#include <tracefold/traces/detail/joined_labels.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

/// The engine's states for any alphabet, in memory that does not depend on its size. Each node of
/// the prefix tree also serves as the transition that entered it, in a list of its siblings.
/// Lists are sorted by event, except those of red states, which have an index instead.
template <class Evidence>
class listed_nodes {
 public:
  struct node {
    state_id first_edge;
    std::uint32_t row;  // A red state's number, else `no_id`.
    state_id next_edge;
    state_id target;
    event_id event;
    [[no_unique_address]] typename Evidence::edge_data edge;
    [[no_unique_address]] typename Evidence::state_data data;
    label mark;
  };
  using cursor = fold_cursor<node>;
  static constexpr std::size_t saves_per_pair = 3;

  listed_nodes(const prefix_tree& tree, const Evidence& evidence)
      : nodes_(tree.memory()),
        row_width_(tree.event_count() <= widest_row ? tree.event_count() : 0) {
    nodes_.reserve(tree.size());
    for (state_id id = 0; id < tree.size(); ++id) {
      const prefix_node told = tree[id];
      nodes_.push_back({none, no_id, id + 1, id, told.event, evidence.describe_edge(told),
                        evidence.describe(told), told.mark});
    }
    for (state_id id = 0; id < tree.size(); ++id) {
      if (tree.first_child(id) != tree.first_child(id + 1)) {
        nodes_[id].first_edge = tree.first_child(id);
        nodes_[tree.first_child(id + 1) - 1].next_edge = none;
      }
    }
  }

  [[nodiscard]] node* data() { return nodes_.data(); }
  [[nodiscard]] const node& operator[](state_id id) const { return nodes_[id]; }

  void make_red(state_id id) {
    nodes_[id].row = red_count_++;
    rows_.resize(red_count_ * row_width_, none);
    for (state_id edge = nodes_[id].first_edge; edge != none; edge = nodes_[edge].next_edge) {
      index(nodes_[id].row, nodes_[edge].event) = edge;
    }
  }

  void keep_fold() { indexed_.clear(); }

  void undo_fold() {
    for (const std::uint64_t key : indexed_) {
      if (row_width_ == 0) {
        wide_rows_.erase(key);
      } else {
        index(high_id(key), low_id(key)) = none;
      }
    }
    indexed_.clear();
  }

  /// Calls `visit(event, target)` for each transition.
  template <class Visit>
  void for_each_edge(state_id id, Visit visit) const {
    for (state_id edge = nodes_[id].first_edge; edge != none; edge = nodes_[edge].next_edge) {
      visit(nodes_[edge].event, nodes_[edge].target);
    }
  }

  void redirect(state_id /*parent*/, event_id /*event*/, state_id blue, state_id red, cursor& log) {
    log.save(nodes_[blue]).target = red;
  }

  /// Queues the targets of the events that both have, hands `kept` the other transitions of
  /// `folded`, calling `on_adopt(target)`, and returns the transitions' evidence.
  template <class OnAdopt>
  [[gnu::always_inline]] double fold_edges(node& kept, const node& folded, const Evidence& evidence,
                                           cursor& log, OnAdopt on_adopt) {
    node* const nodes = nodes_.data();
    double total = own_edges_evidence(kept, folded, evidence);
    node* before = nullptr;  // In a sorted list, the last transition with a lower event.
    for (state_id theirs = folded.first_edge; theirs != none;) {
      node& edge = nodes[theirs];
      const state_id following = edge.next_edge;
      const state_id mine =
          kept.row != no_id ? indexed(kept.row, edge.event) : seek(kept, edge.event, before);
      if (mine != none) {
        log.queue({nodes[mine].target, theirs});
        if constexpr (!std::same_as<edge_data, no_data>) {
          total +=
              evidence.merge_edge(kept.data, log.save(nodes[mine]).edge, folded.data, edge.edge);
        }
      } else {
        edge_data joined{};
        total += evidence.merge_edge(kept.data, joined, folded.data, edge.edge);
        log.save(edge).edge = joined;
        edge.next_edge = std::exchange(
            before == nullptr ? kept.first_edge : log.save(*before).next_edge, theirs);
        if (kept.row != no_id) {
          index(kept.row, edge.event) = theirs;
          indexed_.push_back(join_ids(kept.row, edge.event));
        }
        on_adopt(theirs);
      }
      theirs = following;
    }
    return total;
  }

 private:
  using edge_data = typename Evidence::edge_data;
  static constexpr state_id none = root;
  static constexpr std::size_t widest_row = 128;

  state_id& index(std::uint32_t row, event_id event) {
    return row_width_ != 0 ? rows_[row * row_width_ + event] : wide_rows_[join_ids(row, event)];
  }

  [[nodiscard]] state_id indexed(std::uint32_t row, event_id event) const {
    if (row_width_ != 0) [[likely]] {
      return rows_[row * row_width_ + event];
    }
    const auto found = wide_rows_.find(join_ids(row, event));
    return found == wide_rows_.end() ? none : found->second;
  }

  /// Finds `event` in a sorted list, going on from `before`.
  state_id seek(const node& owner, event_id event, node*& before) {
    state_id edge = before == nullptr ? owner.first_edge : before->next_edge;
    for (; edge != none && event > nodes_[edge].event; edge = before->next_edge) {
      before = &nodes_[edge];
    }
    return edge != none && nodes_[edge].event == event ? edge : none;
  }

  /// The evidence of the transitions that only `kept` has.
  double own_edges_evidence(node& kept, const node& folded, const Evidence& evidence) {
    double total = -0.0;
    if (Evidence::sees_all_edges && !evidence.ignores_absent_edges(kept.data, folded.data)) {
      node* before = nullptr;
      for (state_id edge = kept.first_edge; edge != none; edge = nodes_[edge].next_edge) {
        before = before != nullptr && nodes_[edge].event > before->event ? before : nullptr;
        if (seek(folded, nodes_[edge].event, before) == none) {
          edge_data unchanged = nodes_[edge].edge;
          total += evidence.merge_edge(kept.data, unchanged, folded.data, {});
        }
      }
    }
    return total;
  }

  scratch<node> nodes_;
  std::size_t row_width_;  // 0 where the alphabet is too large for rows.
  std::uint32_t red_count_ = 0;
  std::vector<state_id> rows_;
  boost::unordered_flat_map<std::uint64_t, state_id> wide_rows_;
  std::vector<std::uint64_t> indexed_;  // What the current fold has added to the index.
};

}  // namespace tracefold::detail
