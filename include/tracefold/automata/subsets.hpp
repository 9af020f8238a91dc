#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/automata/graph.hpp>
#include <tracefold/core/sequence_set.hpp>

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
      : graph_(&structure), by_event_(structure.event_bound()) {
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

  /// The number of a sorted set of states.
  state_id intern(id_span states) {
    const auto [subset, fresh] = sets_.intern(states);
    if (fresh) {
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
    events_.clear();
    for (const state_id state : members(subset)) {
      work_ += graph_->arcs(state).size();
      for (const auto& step : graph_->arcs(state)) {
        auto& targets = by_event_[step.event];
        if (targets.empty()) {
          events_.push_back(static_cast<event_id>(step.event));
        }
        targets.push_back(static_cast<state_id>(step.target));
      }
    }
    make_set(events_);
    const std::size_t first = moves_.size();
    for (const event_id event : events_) {
      sort_targets(by_event_[event]);
      moves_.push_back({event, intern(by_event_[event])});
      by_event_[event].clear();
    }
    nodes_[subset] = {first, static_cast<std::uint32_t>(events_.size()), true,
                      is_accepting(subset)};
  }

  /// Many targets lie close together, and then a bitmap sorts them in linear time.
  void sort_targets(std::vector<state_id>& targets) {
    const auto [least, most] = std::ranges::minmax(targets);
    if (targets.size() < 8 || (most - least) / 256 > targets.size()) {
      make_set(targets);
      return;
    }
    bitmap_.assign((most - least) / 64 + 1, 0);
    for (const state_id target : targets) {
      bitmap_[(target - least) / 64] |= std::uint64_t{1} << ((target - least) % 64);
    }
    targets.clear();
    for (state_id word = 0; word < bitmap_.size(); ++word) {
      for (std::uint64_t bits = bitmap_[word]; bits != 0; bits &= bits - 1) {
        targets.push_back(least + 64 * word + static_cast<state_id>(std::countr_zero(bits)));
      }
    }
  }

  const Graph* graph_;
  std::vector<std::uint64_t> bitmap_;
  sequence_set sets_;
  scratch<node> nodes_;
  scratch<move> moves_;
  std::vector<std::vector<state_id>> by_event_;
  std::vector<event_id> events_;
  std::size_t work_ = 0;
  state_id start_ = dead;
};

}  // namespace tracefold::detail
