#pragma once

#include <cstddef>

#include <tracefold/automata/graph.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// A DFA that starts in state 0, with its transitions in a table if that is small enough.
class step_table {
 public:
  /// A DFA without states gets one, which accepts nothing.
  explicit step_table(const graph<>& dfa)
      : graph_(dfa.state_count() == 0 ? graph<>(graph_draft{1}) : dfa),
        width_(graph_.state_count() * graph_.event_bound() <= most_cells ? graph_.event_bound()
                                                                         : 0),
        cells_(graph_.state_count() * width_, no_id) {
    if (width_ != 0) {
      graph_.for_each_edge(
          [this](const edge& step) { cells_[step.source * width_ + step.event] = step.target; });
    }
  }

  /// Where `event` leads from `state`, or `no_id`.
  [[nodiscard]] state_id target(state_id state, event_id event) const {
    if (event < width_) [[likely]] {
      return cells_[state * width_ + event];
    }
    const auto found = graph_.arcs(state, event);
    return found.empty() ? no_id : found[0].target;
  }

  [[nodiscard]] const graph<>& structure() const { return graph_; }

 private:
  static constexpr std::size_t most_cells = std::size_t{1} << 24U;

  graph<> graph_;
  std::size_t width_;  // 0 if there is no table.
  scratch<state_id> cells_;
};

}  // namespace tracefold::detail
