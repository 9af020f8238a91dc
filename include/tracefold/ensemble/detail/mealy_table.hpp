#pragma once

#include <cstddef>
#include <vector>

#include <tracefold/ensemble/detail/reaction_tree.hpp>
#include <tracefold/merge/detail/extract.hpp>

namespace tracefold::detail {

/// A Mealy machine with a cell for each state and input. State 0 is the start.
class mealy_table {
 public:
  struct cell {
    event_id reaction = no_id;
    state_id target = no_id;
    count_type count = 0;  ///< 0 for an input that the state has not seen.
  };

  /// `model` is a DFA over the inputs that fits `walks`.
  mealy_table(const reaction_tree& walks, const graph<>& model)
      : inputs_(walks.tree.event_count()),
        cells_(model.state_count() * inputs_),
        ends_(model.state_count()) {
    const prefix_tree& tree = walks.tree;
    const std::vector<state_id> states = run_tree(tree, model, [](state_id, std::size_t) {});
    for (state_id node = 0; node < tree.size(); ++node) {
      ends_[states[node]] += tree[node].positive_ends;
      for (state_id child = tree.first_child(node); child < tree.first_child(node + 1); ++child) {
        cell& own = cells_[states[node] * inputs_ + tree.event(child)];
        own = {walks.reactions[child], states[child], own.count + tree.visits(child)};
      }
    }
  }

  [[nodiscard]] state_id state_count() const { return static_cast<state_id>(ends_.size()); }
  [[nodiscard]] std::size_t input_count() const { return inputs_; }
  [[nodiscard]] const cell& at(state_id state, event_id input) const {
    return cells_[state * inputs_ + input];
  }
  /// How many traces end in `state`.
  [[nodiscard]] count_type ends(state_id state) const { return ends_[state]; }

 private:
  std::size_t inputs_;
  std::vector<cell> cells_;
  std::vector<count_type> ends_;
};

}  // namespace tracefold::detail
