#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/error.hpp>
#include <tracefold/core/hashing.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/core/limits.hpp>
#include <tracefold/core/scratch.hpp>
#include <tracefold/core/storage.hpp>

namespace tracefold {

/// An initial or accepting state, and how many traces start or end in it.
struct endpoint {
  state_id state = 0;
  count_type count = 0;

  friend bool operator==(const endpoint&, const endpoint&) = default;
};

/// A transition over ids, and how often it was taken.
struct edge {
  state_id source = 0;
  event_id event = 0;
  state_id target = 0;
  count_type count = 0;
};

/// The parts of a `graph`, in any order. Repeated parts are joined, and their counts add up.
struct graph_draft {
  std::size_t states = 0;
  detail::scratch<edge> edges{};
  std::vector<endpoint> initial{};
  std::vector<endpoint> accepting{};
};

/// An automaton's structure without its alphabet: what the algorithms' inner loops see.
/// It never changes once built, so any number of threads may read it.
template <index_type Index = state_id, class Allocator = default_allocator>
class graph {
 public:
  /// A transition, seen from its source.
  struct arc {
    Index event;
    Index target;
    count_type count;

    friend bool operator==(const arc&, const arc&) = default;
  };

  graph() : graph(graph_draft{}) {}

  /// Takes O(n + m log d) for out-degree d. Every state named must be below `draft.states`.
  explicit graph(const graph_draft& draft, const Allocator& allocator = {})
      : starts_(allocator),
        arcs_(allocator),
        initial_(allocator),
        accepting_(allocator),
        roles_(allocator) {
    detail::require_room<Index>(draft.states, "states");
    detail::require_room<std::uint32_t>(draft.edges.size(), "transitions");
    roles_.resize(draft.states);
    store_endpoints(draft.initial, initial_, initial_role);
    store_endpoints(draft.accepting, accepting_, accepting_role);
    group_by_source(draft);
    sort_and_join_arcs();
  }

  [[nodiscard]] state_id state_count() const { return static_cast<state_id>(roles_.size()); }
  [[nodiscard]] std::size_t transition_count() const { return arcs_.size(); }
  /// See `nfa::size`.
  [[nodiscard]] std::size_t size() const {
    return roles_.size() + 2 + arcs_.size() + initial_.size() + accepting_.size();
  }
  /// One more than the largest event id in use.
  [[nodiscard]] std::size_t event_bound() const { return event_bound_; }
  [[nodiscard]] Allocator get_allocator() const { return Allocator(arcs_.get_allocator()); }

  /// The initial states, in rising order.
  [[nodiscard]] std::span<const endpoint> initial() const {
    return {initial_.data(), initial_.size()};
  }
  /// The accepting states, in rising order.
  [[nodiscard]] std::span<const endpoint> accepting() const {
    return {accepting_.data(), accepting_.size()};
  }
  [[nodiscard]] bool is_initial(state_id state) const {
    return (roles_[state] & initial_role) != 0;
  }
  [[nodiscard]] bool is_accepting(state_id state) const {
    return (roles_[state] & accepting_role) != 0;
  }

  /// All transitions, by source, event and target.
  [[nodiscard]] std::span<const arc> arcs() const { return {arcs_.data(), arcs_.size()}; }
  /// Where the transitions of `state` start in `arcs()`. `state` may be `state_count()`.
  [[nodiscard]] std::uint32_t first_arc(state_id state) const { return starts_[state]; }

  /// The transitions that leave `state`.
  [[nodiscard]] std::span<const arc> arcs(state_id state) const {
    return {arcs_.data() + starts_[state], arcs_.data() + starts_[state + 1]};
  }

  /// The transitions that leave `state` on `event`. Logarithmic in the out-degree.
  [[nodiscard]] std::span<const arc> arcs(state_id state, event_id event) const {
    const auto all = arcs(state);
    if (all.empty() || event < all.front().event || event > all.back().event) {
      return {};
    }
    const auto found = std::ranges::equal_range(all, static_cast<Index>(event), {}, &arc::event);
    return {found.begin(), found.end()};
  }

  /// Calls `visit(edge)` for each transition, in the order of `arcs()`.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    for (state_id state = 0; state < state_count(); ++state) {
      for (const arc& step : arcs(state)) {
        visit(edge{state, static_cast<event_id>(step.event), static_cast<state_id>(step.target),
                   step.count});
      }
    }
  }

  /// The parts again, to edit and rebuild.
  [[nodiscard]] graph_draft draft() const {
    graph_draft parts{state_count(),
                      {},
                      {initial_.begin(), initial_.end()},
                      {accepting_.begin(), accepting_.end()}};
    parts.edges.reserve(transition_count());
    for_each_edge([&](const edge& step) { parts.edges.push_back(step); });
    return parts;
  }

  /// Whether there is at most one initial state, and one transition for each state and event.
  [[nodiscard]] bool is_deterministic() const {
    for (state_id state = 0; state < state_count(); ++state) {
      const auto all = arcs(state);
      if (std::ranges::adjacent_find(all, {}, &arc::event) != all.end()) {
        return false;
      }
    }
    return initial_.size() <= 1;
  }

  friend bool operator==(const graph&, const graph&) = default;

 private:
  static constexpr std::uint8_t initial_role = 1;
  static constexpr std::uint8_t accepting_role = 2;

  void store_endpoints(std::vector<endpoint> given, detail::storage<endpoint, Allocator>& kept,
                       std::uint8_t role) {
    std::ranges::sort(given, {}, &endpoint::state);
    for (const endpoint& point : given) {
      detail::require(point.state < state_count(), "an initial or accepting state does not exist");
      if (kept.empty() || kept.back().state != point.state) {
        kept.push_back({point.state, 0});
      }
      kept.back().count += point.count;
      roles_[point.state] |= role;
    }
  }

  void group_by_source(const graph_draft& draft) {
    // Counting two places ahead leaves each start in its place once the arcs are dealt out.
    starts_.resize(draft.states + 2);
    for (const edge& step : draft.edges) {
      detail::require(step.source < draft.states && step.target < draft.states,
                      "a transition names a state that does not exist");
      event_bound_ = std::max<std::size_t>(event_bound_, std::size_t{step.event} + 1);
      ++starts_[step.source + 2];
    }
    detail::require_room<Index>(event_bound_, "events");
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    arcs_.resize(draft.edges.size());
    for (const edge& step : draft.edges) {
      arcs_[starts_[step.source + 1]++] = {static_cast<Index>(step.event),
                                           static_cast<Index>(step.target), step.count};
    }
    starts_.pop_back();
  }

  void sort_and_join_arcs() {
    const auto key = [](const arc& step) {
      return detail::join_ids(static_cast<event_id>(step.event),
                              static_cast<state_id>(step.target));
    };
    std::uint32_t kept = 0;
    for (state_id state = 0; state < state_count(); ++state) {
      const std::span<arc> all(arcs_.data() + starts_[state], arcs_.data() + starts_[state + 1]);
      if (!std::ranges::is_sorted(all, {}, key)) {
        std::ranges::sort(all, {}, key);
      }
      starts_[state] = kept;
      for (const arc& step : all) {
        if (kept != starts_[state] && key(arcs_[kept - 1]) == key(step)) {
          arcs_[kept - 1].count += step.count;
        } else {
          arcs_[kept++] = step;
        }
      }
    }
    starts_.back() = kept;
    arcs_.resize(kept);
  }

  detail::storage<std::uint32_t, Allocator> starts_;
  detail::storage<arc, Allocator> arcs_;
  detail::storage<endpoint, Allocator> initial_;
  detail::storage<endpoint, Allocator> accepting_;
  detail::storage<std::uint8_t, Allocator> roles_;
  std::size_t event_bound_ = 0;
};

namespace detail {

/// Gives each state the number `rename(state)`, and drops those for which that is `no_id`.
template <class Rename>
graph_draft rename_states(graph_draft draft, std::size_t states, Rename rename) {
  draft.states = states;
  for (edge& step : draft.edges) {
    step.source = rename(step.source);
    step.target = rename(step.target);
  }
  std::erase_if(draft.edges,
                [](const edge& step) { return step.source == no_id || step.target == no_id; });
  for (auto* points : {&draft.initial, &draft.accepting}) {
    for (endpoint& point : *points) {
      point.state = rename(point.state);
    }
    std::erase_if(*points, [](const endpoint& point) { return point.state == no_id; });
  }
  return draft;
}

inline graph_draft rename_events(graph_draft draft, std::span<const event_id> renamed) {
  for (edge& step : draft.edges) {
    step.event = renamed[step.event];
  }
  return draft;
}

}  // namespace detail
}  // namespace tracefold
