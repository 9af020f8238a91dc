#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include <tracefold/automata/detail/subsets.hpp>
#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// Walks an automaton's subset construction, and keeps what it has worked out up to a budget.
class subset_walker {
 public:
  template <class Graph>
  explicit subset_walker(const Graph& structure)
      : graph_(std::make_shared<const graph<>>(trim_graph(structure))),
        sets_(*graph_),
        width_(graph_->event_bound() <= widest_row ? static_cast<event_id>(graph_->event_bound())
                                                   : 0) {
    restart();
  }

  void restart() {
    current_ = sets_.start();
    lone_ = no_id;
  }

  /// Takes `event` if some accepted trace goes on with it.
  bool step(event_id event) {
    const std::size_t cell = std::size_t{current_} * width_ + event;
    if (event < width_ && cell < rows_.size() && rows_[cell] != dead) [[likely]] {
      current_ = rows_[cell];
      return true;
    }
    return step_slowly(event);
  }

  [[nodiscard]] bool allows(event_id event) { return sets_.next(subset(), event) != dead; }
  [[nodiscard]] bool is_accepting() const {
    return lone_ == no_id ? sets_.is_accepting(current_) : graph_->is_accepting(lone_);
  }
  [[nodiscard]] auto moves() { return sets_.moves(subset()); }

 private:
  static constexpr state_id dead = subsets<graph<>>::dead;
  static constexpr std::size_t widest_row = 1024;
  static constexpr std::size_t budget = std::size_t{1} << 25U;

  static constexpr state_id most_cached_states = 1U << 18U;

  state_id subset() {
    if (lone_ != no_id) {
      current_ = sets_.intern(std::array{std::exchange(lone_, no_id)});
    }
    return current_;
  }

  /// In a model too large for the cache, following one state costs less than remembering it.
  bool step_alone(event_id event) {
    if (lone_ == no_id && sets_.members(current_).size() != 1) {
      return false;
    }
    const auto arcs = graph_->arcs(lone_ != no_id ? lone_ : sets_.members(current_)[0], event);
    if (arcs.size() == 1) {
      lone_ = arcs[0].target;
      current_ = dead;
    }
    return arcs.size() == 1;
  }

  bool step_slowly(event_id event) {
    if (graph_->state_count() > most_cached_states && step_alone(event)) {
      return true;
    }
    const id_span states = sets_.members(subset());
    const auto cells = [this] {
      return std::max(rows_.size(), (std::size_t{current_} + 1) * width_);
    };
    if (sets_.footprint() + cells() > budget + 8 * graph_->transition_count()) {
      const std::vector<state_id> members(states.begin(), states.end());
      sets_ = subsets(*graph_);
      rows_.clear();
      current_ = sets_.intern(members);
    }
    const state_id next = sets_.next(current_, event);
    if (next == dead) {
      return false;
    }
    if (width_ != 0) {
      rows_.resize(cells(), dead);
      rows_[std::size_t{current_} * width_ + event] = next;
    }
    current_ = next;
    return true;
  }

  std::shared_ptr<const graph<>> graph_;
  subsets<graph<>> sets_;
  event_id width_;  // 0 where a row for each subset would be too wide.
  scratch<state_id> rows_;
  state_id current_ = dead;
  state_id lone_ = no_id;  // Where it is set, it stands in for `current_`.
};

}  // namespace tracefold::detail
