#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include <tracefold/analysis/detail/counts.hpp>
#include <tracefold/automata/graph.hpp>

namespace tracefold::detail {

/// A state that a trace may be in, and how likely that is.
struct weighted_state {
  state_id state;
  double weight;
};

using belief = std::vector<weighted_state>;

/// Sorts by state, joins repeats, and scales the weights to a sum of 1.
inline void normalize(belief& states) {
  std::ranges::sort(states, {},
                    [](const weighted_state& one) { return std::pair(one.state, one.weight); });
  std::size_t kept = 0;
  double sum = 0;
  for (const weighted_state one : states) {
    sum += one.weight;
    if (kept != 0 && states[kept - 1].state == one.state) {
      states[kept - 1].weight += one.weight;
    } else {
      states[kept++] = one;
    }
  }
  states.resize(kept);
  for (weighted_state& one : states) {
    one.weight /= sum;
  }
}

/// An automaton's counts as chances. An *outcome* is an event's id, `end()` or `unknown()`.
class smoothed_graph {
 public:
  smoothed_graph(graph<> counted, std::size_t events)
      : graph_(std::move(counted)),
        ends_(end_counts(graph_)),
        overall_(events + 2, 0.5),
        entered_(events) {
    constexpr double unknown_count = 0.001;
    overall_[unknown()] = unknown_count;
    for (state_id state = 0; state < graph_.state_count(); ++state) {
      add_state(state);
    }
    const double all = std::accumulate(overall_.begin(), overall_.end(), 0.0);
    for (double& share : overall_) {
      share /= all;
    }
    for (const endpoint& point : graph_.initial()) {
      if (point.count != 0) {
        start_.push_back({point.state, static_cast<double>(point.count)});
      }
    }
    normalize(start_);
    std::ranges::for_each(entered_, normalize);
  }

  [[nodiscard]] state_id state_count() const { return graph_.state_count(); }
  [[nodiscard]] event_id end() const { return static_cast<event_id>(entered_.size()); }
  [[nodiscard]] event_id unknown() const { return end() + 1; }

  /// Where a trace may be if only its last event is known. `end()` stands for none yet.
  [[nodiscard]] const belief& after(event_id outcome) const {
    return outcome >= end() || entered_[outcome].empty() ? start_ : entered_[outcome];
  }

  [[nodiscard]] bool has_seen(event_id event) const { return !entered_[event].empty(); }

  /// The chance of an outcome, whatever came before.
  [[nodiscard]] double overall(event_id outcome) const { return overall_[outcome]; }

  /// The chance that these states do something that their counts do not show.
  [[nodiscard]] double escape(const belief& states) const {
    double sum = 0;
    for (const auto [state, weight] : states) {
      sum += weight * shares_[state].escape;
    }
    return sum;
  }

  /// The chance that they take `outcome` as their counts show. `on_way(target, chance)` is called
  /// for each way.
  template <class OnWay>
  double follow(const belief& states, event_id outcome, OnWay on_way) const {
    double sum = 0;
    for (const auto [state, weight] : states) {
      const double per_count = weight * shares_[state].per_count;
      sum += outcome == end() ? per_count * static_cast<double>(ends_[state]) : 0;
      for (const auto& step : graph_.arcs(state, outcome)) {
        const double chance = per_count * static_cast<double>(step.count);
        on_way(step.target, chance);
        sum += chance;
      }
    }
    return sum;
  }

 private:
  struct state_shares {
    double escape;
    double per_count;
  };

  /// After Good and Turing, a state does something new about as often as it has done something
  /// once.
  void add_state(state_id state) {
    constexpr double least_novelty = 0.1;
    auto visits = static_cast<double>(ends_[state]);
    double novelty = least_novelty + (ends_[state] == 1 ? 1 : 0);
    overall_[end()] += visits;
    for (const auto& step : graph_.arcs(state)) {
      const auto count = static_cast<double>(step.count);
      visits += count;
      novelty += step.count == 1 ? 1 : 0;
      overall_[step.event] += count;
      if (step.count != 0) {
        entered_[step.event].push_back({step.target, count});
      }
    }
    shares_.push_back({novelty / (visits + novelty), 1 / (visits + novelty)});
  }

  graph<> graph_;
  std::vector<count_type> ends_;
  std::vector<double> overall_;  // By outcome.
  std::vector<belief> entered_;  // By event.
  belief start_;
  std::vector<state_shares> shares_;
};

}  // namespace tracefold::detail
