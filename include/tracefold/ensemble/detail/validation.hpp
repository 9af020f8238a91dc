#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tracefold/analysis/scores.hpp>
#include <tracefold/detail/random_stream.hpp>
#include <tracefold/detail/sequence_set.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

/// Labelled traces, over a prefix tree's event ids, that its learner has not seen.
class validation_set {
 public:
  /// Sets each distinct trace of `tree` aside with chance `share`.
  validation_set(const prefix_tree& tree, double share, std::uint64_t seed) {
    tree.for_each_trace([&](state_id node, id_span trace) {
      if (is_set_aside(node, share, seed)) {
        add(trace, tree.mark(node));
      }
    });
  }

  /// The user's own traces. `events` is the tree's alphabet.
  template <class Event, class Sample>
  validation_set(const alphabet<Event>& events, const Sample& traces) {
    std::vector<event_id> trace;
    for (std::size_t i = 0; i < traces.size(); ++i) {
      trace.clear();
      for (const Event& value : traces.log()[i]) {
        trace.push_back(events.id_of(value));
      }
      if (traces.labels()[i] != label::none) {
        add(trace, traces.labels()[i]);
      }
    }
  }

  /// `tree` less the traces that the first constructor sets aside.
  static prefix_tree rest_of(const prefix_tree& tree, double share, std::uint64_t seed) {
    return tree.without([&](state_id node) { return is_set_aside(node, share, seed); });
  }

  /// Scores a DFA, and calls `on_mistake(trace)` for each trace that it gets wrong.
  template <class OnMistake>
  confusion score(const graph<>& model, OnMistake on_mistake) const {
    confusion counts;
    for (std::size_t i = 0; i < labels_.size(); ++i) {
      const bool accepted = accepts(model, traces_[i]);
      counts.add(labels_[i], accepted);
      if (accepted != (labels_[i] == label::positive)) {
        on_mistake(traces_[i]);
      }
    }
    return counts;
  }

  [[nodiscard]] confusion score(const graph<>& model) const {
    return score(model, [](id_span) {});
  }

 private:
  static bool is_set_aside(state_id node, double share, std::uint64_t seed) {
    return unit_fraction(derive_seed(seed, node)) < share;
  }

  static bool accepts(const graph<>& model, id_span trace) {
    state_id state = 0;
    for (const event_id event : trace) {
      const auto step = model.arcs(state, event);
      if (step.empty()) {
        return false;
      }
      state = step[0].target;
    }
    return model.is_accepting(state);
  }

  void add(id_span trace, label mark) {
    traces_.push_back(trace);
    labels_.push_back(mark);
  }

  sequence_store traces_;
  std::vector<label> labels_;
};

}  // namespace tracefold::detail
