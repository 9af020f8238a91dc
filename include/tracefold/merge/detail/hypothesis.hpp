#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include <boost/container/set.hpp>

#include <tracefold/detail/scratch.hpp>
#include <tracefold/merge/detail/binary_nodes.hpp>
#include <tracefold/merge/detail/folder.hpp>
#include <tracefold/merge/detail/listed_nodes.hpp>
#include <tracefold/merge/evidence.hpp>
#include <tracefold/merge/selection.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

/// A merge of `blue` into `red`, or its promotion where `red` is `no_id`.
struct merge_step {
  state_id red;
  state_id blue;

  friend bool operator==(const merge_step&, const merge_step&) = default;
};

/// A prefix tree, partly merged: red states, whose transitions may lead anywhere, and trees that
/// hang from them, whose roots are blue. The tree must outlive it. Copies are independent.
class hypothesis {
 public:
  template <evidence_policy Policy, selection_policy Selection>
  hypothesis(const prefix_tree& tree, const Policy& policy, const Selection& selection)
      : tree_(&tree),
        rank_([selection](blue_state blue) { return selection.rank(blue); }),
        places_(tree.memory(), tree.size()) {
    using evidence_type = evidence_defaults<Policy>;
    const auto evidence = std::make_shared<evidence_type>(policy);
    evidence->prepare(tree);
    if (tree.event_count() <= 2) {
      nodes_.owned = std::make_unique<policy_folder<evidence_type, binary_nodes>>(tree, evidence);
    } else {
      nodes_.owned = std::make_unique<policy_folder<evidence_type, listed_nodes>>(tree, evidence);
    }
    for (state_id id = 0; id < tree.size(); ++id) {
      // A safety model has only the transitions that good runs take, so that all of its states
      // accept.
      const bool is_left_out = tree.is_prefix_closed() && tree.positives(id) == 0;
      places_[id].weight = is_left_out ? 0 : evidence->weight(tree[id]);
    }
    promote(root);
  }

  /// Scratch space for folds. Each thread needs one, which serves all copies of a hypothesis.
  [[nodiscard]] workspace make_workspace() const {
    return {tree_->size(), nodes_.owned->undo_bytes_per_node(), tree_->memory()};
  }

  [[nodiscard]] const prefix_tree& tree() const { return *tree_; }
  [[nodiscard]] const folder& nodes() const { return *nodes_.owned; }
  /// In the order of their promotion.
  [[nodiscard]] const std::vector<state_id>& reds() const { return reds_; }
  /// Pairs of rank and id, in order.
  [[nodiscard]] const auto& blues() const { return blues_; }
  [[nodiscard]] state_id parent(state_id blue) const { return places_[blue].parent; }
  [[nodiscard]] std::uint32_t weight(state_id id) const { return places_[id].weight; }
  /// The evidence of all merges so far.
  [[nodiscard]] double total_evidence() const { return total_evidence_; }
  [[nodiscard]] std::size_t merge_count() const { return merge_count_; }

  trial attempt(merge_step step, workspace& space) {
    return nodes_.owned->attempt(site_of(step), space);
  }

  /// Returns the nodes that changed. A merge must be one that `attempt` does not forbid.
  node_mask take(merge_step step, workspace& space) {
    if (step.red == no_id) {
      promote(step.blue);
      return 0;
    }
    blues_.erase(queue_key(step.blue));
    const fold_record done = nodes_.owned->commit(site_of(step), space);
    total_evidence_ += done.evidence;
    ++merge_count_;
    for (const auto [kept, folded] : done.pairs) {
      add_weight(kept, weight(folded));
    }
    for (const auto [adopter, child] : done.adoptions) {
      if (is_red(adopter)) {
        hang(child, adopter);
      }
    }
    return done.changed;
  }

  /// Turns a blue state red, and its children blue.
  void promote(state_id blue) {
    blues_.erase(queue_key(blue));
    places_[blue].parent = red_mark;
    reds_.push_back(blue);
    nodes_.owned->make_red(blue);
    nodes_.owned->list_edges(blue, edges_);
    for (const auto& [event, child] : edges_) {
      hang(child, blue);
    }
  }

 private:
  static constexpr state_id red_mark = no_id - 1;

  struct place_in_tree {
    state_id parent = no_id;  // Only for the children of red states.
    std::uint32_t weight = 0;
  };

  /// Copies by value, and reuses its memory when it is assigned to.
  struct folder_value {
    std::unique_ptr<folder> owned;

    folder_value() = default;
    folder_value(const folder_value& other) : owned(other.owned->clone()) {}
    folder_value(folder_value&&) noexcept = default;
    folder_value& operator=(folder_value&&) noexcept = default;
    folder_value& operator=(const folder_value& other) {  // NOLINT(*-self-assignment): harmless
      owned->assign(*other.owned);
      return *this;
    }
  };

  [[nodiscard]] bool is_red(state_id id) const { return places_[id].parent == red_mark; }
  [[nodiscard]] fold_site site_of(merge_step step) const {
    return {step.red, step.blue, parent(step.blue), tree_->event(step.blue)};
  }
  [[nodiscard]] std::pair<std::int64_t, state_id> queue_key(state_id blue) const {
    return {rank_({blue, weight(blue)}), blue};
  }

  void hang(state_id child, state_id red) {
    places_[child].parent = red;
    if (weight(child) != 0) {
      blues_.insert(queue_key(child));
    }
  }

  void add_weight(state_id id, std::uint32_t more) {
    if (more == 0 || parent(id) == no_id || is_red(id)) {
      places_[id].weight += is_red(id) ? 0 : more;
      return;
    }
    const auto key = queue_key(id);
    const bool was_weightless = weight(id) == 0;
    places_[id].weight += more;
    if (was_weightless || key != queue_key(id)) {
      blues_.erase(key);
      blues_.insert(queue_key(id));
    }
  }

  const prefix_tree* tree_;
  std::function<std::int64_t(blue_state)> rank_;
  folder_value nodes_;
  scratch<place_in_tree> places_;
  std::vector<state_id> reds_;
  boost::container::set<std::pair<std::int64_t, state_id>> blues_;
  edge_list edges_;
  double total_evidence_ = 0;
  std::size_t merge_count_ = 0;
};

}  // namespace tracefold::detail
