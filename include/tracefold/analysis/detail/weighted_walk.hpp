#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/analysis/detail/counts.hpp>
#include <tracefold/automata/detail/reverse_graph.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// The chance that a walk by frequency spells a trace. It reads traces from the end at which the
/// automaton leaves fewer choices, which for k-Tails is the last, where it leaves none.
class weighted_walk {
 public:
  /// `forwards` must be trimmed, and some initial state must have a count.
  explicit weighted_walk(graph<> forwards)
      : graph_(reverse_graph(forwards)),
        is_backwards_(choices(graph_) < choices(forwards)),
        shares_(forwards.state_count()),
        ends_(forwards.state_count()),
        gathered_(forwards.state_count()),
        start_share_(1 / static_cast<double>(total_count(forwards.initial()))) {
    const auto stops = end_counts(forwards);
    for (state_id state = 0; state < forwards.state_count(); ++state) {
      const count_type visits = stops[state] + total_count(forwards.arcs(state));
      shares_[state] = visits == 0 ? 0 : 1 / static_cast<double>(visits);
    }
    if (!is_backwards_) {
      graph_ = std::move(forwards);
    }
    for (const endpoint& point : graph_.accepting()) {
      ends_[point.state] = static_cast<double>(point.count);
    }
  }

  /// A path's chance is its counts, over the visits of its states and the number of starts.
  double chance_of(std::span<const event_id> trace) {
    spread_.clear();
    for (const endpoint& start : graph_.initial()) {
      spread_.emplace_back(start.state, static_cast<double>(start.count) * start_share_);
    }
    for (std::size_t i = 0; i < trace.size() && !spread_.empty(); ++i) {
      step(trace[is_backwards_ ? trace.size() - 1 - i : i]);
    }
    double sum = 0;
    for (const auto& [state, chance] : spread_) {
      sum += chance * shares_[state] * ends_[state];
    }
    return sum;
  }

 private:
  /// The ways to start, and the transitions with a sibling of the same event.
  static std::size_t choices(const graph<>& structure) {
    std::size_t count = structure.initial().size();
    for (state_id state = 0; state < structure.state_count(); ++state) {
      const auto arcs = structure.arcs(state);
      for (std::size_t i = 1; i < arcs.size(); ++i) {
        count += arcs[i].event == arcs[i - 1].event ? 1U : 0U;
      }
    }
    return count;
  }

  void step(event_id event) {
    next_.clear();
    for (const auto& [state, chance] : spread_) {
      for (const auto& arc : graph_.arcs(state, event)) {
        const double part = chance * shares_[state] * static_cast<double>(arc.count);
        if (std::exchange(gathered_[arc.target], gathered_[arc.target] + part) == 0 && part != 0) {
          next_.emplace_back(arc.target, 0);
        }
      }
    }
    for (auto& [state, chance] : next_) {
      chance = std::exchange(gathered_[state], 0);
    }
    spread_.swap(next_);
  }

  graph<> graph_;
  bool is_backwards_;
  scratch<double> shares_;  // By state: 1 over its visits.
  scratch<double> ends_;
  scratch<double> gathered_;  // All 0 between steps.
  double start_share_;
  std::vector<std::pair<state_id, double>> spread_;
  std::vector<std::pair<state_id, double>> next_;
};

}  // namespace tracefold::detail
