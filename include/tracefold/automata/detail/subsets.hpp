#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/automata/graph_draft.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/sequence_set.hpp>
#include <tracefold/detail/sorting.hpp>
#include <tracefold/detail/word_sort.hpp>

namespace tracefold::detail {

/// The subset construction, carried out only as far as it is asked for.
/// Subset 0 is the empty one. The graph must outlive this.
template <class Graph>
class subsets {
 public:
  struct move {
    event_id event;
    state_id target;
  };
  static constexpr state_id dead = 0;

  explicit subsets(const Graph& structure)
      : graph_(&structure),
        of_single_(structure.state_count(), dead),
        by_event_(structure.event_bound()) {
    intern({});
    std::vector<state_id> initial;
    for (const endpoint& point : structure.initial()) {
      initial.push_back(point.state);
    }
    start_ = intern(initial);
  }

  [[nodiscard]] state_id start() const { return start_; }
  [[nodiscard]] std::size_t size() const { return sets_.size(); }
  [[nodiscard]] id_span members(state_id subset) const { return sets_[subset]; }
  [[nodiscard]] bool is_accepting(state_id subset) const { return nodes_[subset].accepting; }
  /// The memory held, in ids.
  [[nodiscard]] std::size_t footprint() const {
    return sets_.store().pool().size() + 2 * moves_.size() + 12 * size();
  }
  /// The transitions read so far.
  [[nodiscard]] std::size_t work() const { return work_; }

  /// That, or ten steps for each move and two for each id held, so that it bounds memory too.
  [[nodiscard]] std::size_t cost() const {
    return std::max(work_, 10 * moves_.size() + 2 * sets_.store().pool().size());
  }

  /// The number of a sorted set of states.
  state_id intern(id_span states) {
    if (states.size() == 1 && of_single_[states[0]] == dead) {
      of_single_[states[0]] = sets_.append(states);
    }
    const state_id subset = states.size() == 1 ? of_single_[states[0]] : sets_.intern(states).first;
    if (subset == nodes_.size()) {
      nodes_.push_back({.accepting = std::ranges::any_of(states, [this](state_id state) {
                          return graph_->is_accepting(state);
                        })});
    }
    return subset;
  }

  /// The moves to subsets that are not empty, by event. Valid until the next call.
  std::span<const move> moves(state_id subset) {
    if (!nodes_[subset].expanded) {
      expand(subset);
    }
    return {moves_.data() + nodes_[subset].first_move, nodes_[subset].move_count};
  }

  state_id next(state_id subset, event_id event) {
    const auto all = moves(subset);
    const auto found = std::ranges::lower_bound(all, event, {}, &move::event);
    return found != all.end() && found->event == event ? found->target : dead;
  }

 private:
  struct node {
    std::size_t first_move = 0;
    std::uint32_t move_count = 0;
    bool expanded = false;
    bool accepting = false;
  };

  void expand(state_id subset) {
    const std::size_t first = moves_.size();
    members(subset).size() == 1 ? add_moves_of(members(subset)[0]) : add_moves_of(members(subset));
    nodes_[subset] = {first, static_cast<std::uint32_t>(moves_.size() - first), true,
                      is_accepting(subset)};
  }

  /// One state's transitions are in order already.
  void add_moves_of(state_id state) {
    const auto arcs = graph_->arcs(state);
    work_ += arcs.size();
    for (std::size_t i = 0; i < arcs.size(); ++i) {
      targets_.push_back(static_cast<state_id>(arcs[i].target));
      if (i + 1 == arcs.size() || arcs[i + 1].event != arcs[i].event) {
        moves_.push_back({static_cast<event_id>(arcs[i].event), intern(targets_)});
        targets_.clear();
      }
    }
  }

  /// Deals the targets out by event, as a counting sort does.
  void add_moves_of(id_span states) {
    std::uint32_t* const places = by_event_.data();
    std::uint32_t total = 0;
    events_.clear();
    for (const state_id state : states) {
      for (const auto& step : graph_->arcs(state)) {
        if (places[step.event]++ == 0) {
          events_.push_back(static_cast<event_id>(step.event));
        }
      }
    }
    make_set(events_);
    for (const event_id event : events_) {
      total += std::exchange(places[event], total);
    }
    work_ += total;
    dealt_.resize(std::max<std::size_t>(dealt_.size(), total));
    state_id* const dealt = dealt_.data();
    for (const state_id state : states) {
      for (const auto& step : graph_->arcs(state)) {
        dealt[places[step.event]++] = static_cast<state_id>(step.target);
      }
    }
    std::uint32_t first = 0;
    for (const event_id event : events_) {
      const std::uint32_t last = std::exchange(places[event], 0);
      moves_.push_back({event, intern(as_set({dealt + std::exchange(first, last), dealt + last}))});
    }
  }

  /// Many targets lie close together, and then a bitmap sorts them in linear time.
  id_span as_set(std::span<state_id> targets) {
    if (std::ranges::adjacent_find(targets, std::greater_equal{}) == targets.end()) {
      return targets;
    }
    const auto [least, most] = std::ranges::minmax(targets);
    if (targets.size() < 8 || (most - least) / 256 > targets.size()) {
      sort_by_word(targets.data(), targets.size(), [](std::uint64_t state) { return state; });
      return targets.first(targets.size() - std::ranges::unique(targets).size());
    }
    bitmap_.assign((most - least) / 64 + 1, 0);
    for (const state_id target : targets) {
      bitmap_[(target - least) / 64] |= std::uint64_t{1} << ((target - least) % 64);
    }
    std::size_t count = 0;
    for (state_id word = 0; word < bitmap_.size(); ++word) {
      for (std::uint64_t bits = bitmap_[word]; bits != 0; bits &= bits - 1) {
        targets[count++] = least + 64 * word + static_cast<state_id>(std::countr_zero(bits));
      }
    }
    return targets.first(count);
  }

  const Graph* graph_;
  std::vector<std::uint64_t> bitmap_;
  sequence_set sets_;
  scratch<node> nodes_;
  scratch<move> moves_;
  scratch<state_id> of_single_;          // The subset of each state alone, which most subsets are.
  std::vector<std::uint32_t> by_event_;  // All 0 between expansions.
  std::vector<state_id> targets_;
  std::vector<state_id> dealt_;
  std::vector<event_id> events_;
  std::size_t work_ = 0;
  state_id start_ = dead;
};

}  // namespace tracefold::detail
