#pragma once

#include <optional>
#include <utility>
#include <variant>

#include <tracefold/automata/detail/quotient_graph.hpp>
#include <tracefold/automata/detail/refinement.hpp>

namespace tracefold::detail {

/// Takes quotients in turn, and remembers where each original state went.
class quotient_chain {
 public:
  /// `original` must outlive the chain.
  explicit quotient_chain(const graph<>& original)
      : original_(&original), labels_{identity_labels(original.state_count())} {}

  [[nodiscard]] const graph<>& current() const { return smaller_ ? *smaller_ : *original_; }
  [[nodiscard]] graph<> take() && { return smaller_ ? std::move(*smaller_) : graph<>(*original_); }
  [[nodiscard]] const block_labels& labels() const { return labels_; }

  /// Applies a partition of the current states, and tells whether it merged any.
  bool apply(block_labels step) {
    labels_.stopped = step.stopped;
    if (number_blocks(step.of_state) == current().state_count()) {
      return false;
    }
    smaller_ = quotient_graph(current(), step.of_state);
    for (state_id& label : labels_.of_state) {
      label = step.of_state[label];
    }
    return true;
  }

  /// Left, then right, until neither merges.
  void alternate(const run_control& control) {
    apply(left_invariant_labels(current(), control));
    // A pass leaves nothing for a second one on its own side, so one idle pass ends the loop.
    while (labels_.stopped == stop_reason::finished &&
           apply(right_invariant_labels(current(), control)) &&
           apply(left_invariant_labels(current(), control))) {
    }
  }

 private:
  const graph<>* original_;
  std::optional<graph<>> smaller_;
  block_labels labels_;
};

}  // namespace tracefold::detail
