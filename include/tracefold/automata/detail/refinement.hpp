#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include <tracefold/automata/detail/block_labels.hpp>
#include <tracefold/automata/detail/lone_pasts.hpp>
#include <tracefold/automata/detail/reachable.hpp>
#include <tracefold/automata/detail/refinable_partition.hpp>
#include <tracefold/automata/detail/reverse_graph.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// The coarsest left-invariant partition in O(m log n), after Paige and Tarjan (1987).
///
/// Each transition points to a tally: how many transitions with its event reach its target from
/// the group of states that its source was last examined with. Examining a block moves its
/// transitions to new tallies. A target is then reached from the block alone, from the rest of
/// the group alone, or from both, so the larger half of a split never has to be examined.
template <class Graph>
class left_refinement {
 public:
  /// Some state must not be `alone`.
  left_refinement(const Graph& structure, std::vector<bool> alone)
      : graph_(structure),
        blocks_(alone),
        by_event_(structure.event_bound()),
        tally_of_(structure.transition_count()),
        new_tally_(structure.state_count(), no_id),
        alone_(std::move(alone)) {}

  block_labels run(const run_control& control) {
    const state_id states = graph_.state_count();
    // Tally 0 stands for the time before any block was examined.
    tallies_.push_back(static_cast<std::uint32_t>(graph_.transition_count()));
    for (state_id number = blocks_.block_count(); --number != 0;) {
      waiting_.push_back(number);
    }
    for (const endpoint& start : graph_.initial()) {
      blocks_.mark(start.state);
    }
    split();
    examine(identity_labels(states));
    for (std::uint64_t step = 0; !waiting_.empty() && blocks_.block_count() < states; ++step) {
      if (!control.proceed_cheaply({"reducing", step})) {
        return {identity_labels(states), stop_reason::cancelled};
      }
      const state_id number = waiting_.back();
      waiting_.pop_back();
      examine(blocks_.members(number));
    }
    block_labels labels{scratch<state_id>(states)};
    for (state_id state = 0; state < states; ++state) {
      labels.of_state[state] = blocks_.block_of(state);
    }
    return labels;
  }

 private:
  struct arrival {
    std::uint32_t arc;
    state_id target;
  };
  struct reached {
    state_id target;
    std::uint32_t old_tally;
  };

  void examine(std::span<const state_id> sources) {
    const auto arcs = graph_.arcs();
    for (const state_id source : sources) {
      for (std::uint32_t i = graph_.first_arc(source); i < graph_.first_arc(source + 1); ++i) {
        // A state that is alone cannot be split off again, and most states soon are.
        if (!alone_[arcs[i].target]) {
          auto& arrivals = by_event_[arcs[i].event];
          if (arrivals.empty()) {
            events_.push_back(static_cast<event_id>(arcs[i].event));
          }
          arrivals.push_back({i, static_cast<state_id>(arcs[i].target)});
        }
      }
    }
    for (const event_id event : events_) {
      move_tallies(by_event_[event]);
      split_reached();
      by_event_[event].clear();
    }
    events_.clear();
  }

  void move_tallies(std::span<const arrival> arrivals) {
    for (const auto [arc, target] : arrivals) {
      if (new_tally_[target] == no_id) {
        new_tally_[target] = take_tally();
        reached_.push_back({target, tally_of_[arc]});
      }
      --tallies_[tally_of_[arc]];
      tally_of_[arc] = new_tally_[target];
      ++tallies_[tally_of_[arc]];
    }
  }

  void split_reached() {
    for (const reached& state : reached_) {
      blocks_.mark(state.target);
    }
    split();
    for (const auto [target, old_tally] : reached_) {
      new_tally_[target] = no_id;
      if (old_tally == 0) {
        continue;
      }
      if (tallies_[old_tally] == 0) {
        free_tallies_.push_back(old_tally);
      } else {
        blocks_.mark(target);
      }
    }
    split();
    reached_.clear();
  }

  void split() {
    const state_id before = blocks_.block_count();
    blocks_.split([this](state_id state) { alone_[state] = true; });
    for (state_id number = before; number < blocks_.block_count(); ++number) {
      waiting_.push_back(number);
    }
  }

  std::uint32_t take_tally() {
    if (free_tallies_.empty()) {
      tallies_.push_back(0);
      return static_cast<std::uint32_t>(tallies_.size() - 1);
    }
    const std::uint32_t tally = free_tallies_.back();
    free_tallies_.pop_back();
    return tally;
  }

  const Graph& graph_;
  refinable_partition blocks_;
  scratch<state_id> waiting_;
  std::vector<std::vector<arrival>> by_event_;
  std::vector<event_id> events_;
  std::vector<reached> reached_;
  scratch<std::uint32_t> tallies_;
  std::vector<std::uint32_t> free_tallies_;
  scratch<std::uint32_t> tally_of_;
  scratch<std::uint32_t> new_tally_;
  std::vector<bool> alone_;
};

template <class Graph>
block_labels left_invariant_labels(const Graph& structure, const run_control& control) {
  // The states that a deterministic graph reaches all have different pasts.
  std::vector<bool> alone = structure.is_deterministic() && reachable(structure).is_all()
                                ? std::vector<bool>()
                                : lone_pasts(structure);
  if (std::ranges::find(alone, false) == alone.end()) {
    return {identity_labels(structure.state_count())};
  }
  return left_refinement<Graph>(structure, std::move(alone)).run(control);
}

template <class Graph>
block_labels right_invariant_labels(const Graph& structure, const run_control& control) {
  return left_invariant_labels(reverse_graph(structure), control);
}

}  // namespace tracefold::detail
