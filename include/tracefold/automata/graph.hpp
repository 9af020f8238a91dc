#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <tracefold/automata/graph_draft.hpp>
#include <tracefold/core/detail/stored_widths.hpp>
#include <tracefold/core/error.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/core/limits.hpp>
#include <tracefold/core/storage.hpp>
#include <tracefold/detail/counting_sort.hpp>
#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/storage.hpp>
#include <tracefold/detail/word_sort.hpp>

namespace tracefold {

/// The states and transitions of an automaton, with ids in place of events. The algorithms work on
/// this. It never changes once built, so any number of threads may read it.
template <index_choice Index = state_id, class Allocator = default_allocator>
class graph {
  using stored_event = detail::stored_event<Index>;
  using stored_state = detail::stored_state<Index>;
  using stored_count = detail::stored_count<Index>;

 public:
  /// A transition, seen from its source.
  struct arc {
    stored_event event;
    stored_state target;
    stored_count count;

    friend bool operator==(const arc&, const arc&) = default;
  };

  graph() : graph(graph_draft{}) {}

  /// Takes O(n + m). Every state named must be below `draft.states`.
  explicit graph(const graph_draft& draft, const Allocator& allocator = {})
      : graph(
            draft.states, draft.initial, draft.accepting,
            [&](auto visit) {
              for (const edge& step : draft.edges) {
                visit(step);
              }
            },
            allocator) {}

  /// The same without a list of edges. `each_edge(visit)` is called twice, and calls `visit(edge)`
  /// for the same transitions both times.
  template <class EachEdge>
  graph(std::size_t states, std::span<const endpoint> initial, std::span<const endpoint> accepting,
        EachEdge each_edge, const Allocator& allocator = {})
      : starts_(allocator),
        arcs_(allocator),
        initial_(allocator),
        accepting_(allocator),
        roles_(allocator) {
    detail::require_room<stored_state>(states, "states");
    roles_.resize(states);
    store_endpoints(initial, initial_, initial_role);
    store_endpoints(accepting, accepting_, accepting_role);
    group_by_source(each_edge);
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
    // Unlike `std::lower_bound`, this takes no branch that the data decides.
    const arc* first = all.data();
    for (std::size_t left = all.size(); left > 1; left -= left / 2) {
      first += (left / 2) * std::size_t{first[left / 2 - 1].event < event};
    }
    const arc* const end = all.data() + all.size();
    if (first->event != event || first + 1 == end || first[1].event != event) {
      return {first, first->event == event ? 1U : 0U};
    }
    return {first, std::ranges::upper_bound(first, end, first->event, {}, &arc::event)};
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
  /// Takes O(n + m).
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

  void store_endpoints(std::span<const endpoint> given, detail::storage<endpoint, Allocator>& kept,
                       std::uint8_t role) {
    detail::scratch<endpoint> sorted(given.data(), given.data() + given.size());
    detail::sort_by_word(sorted.data(), sorted.size(),
                         [](const endpoint& point) { return std::uint64_t{point.state}; });
    for (const endpoint& point : sorted) {
      detail::require(point.state < state_count(), "an initial or accepting state does not exist");
      if ((roles_[point.state] & role) == 0) {
        kept.push_back({point.state, 0});
      }
      kept.back().count += point.count;
      roles_[point.state] |= role;
    }
  }

  template <class EachEdge>
  void group_by_source(EachEdge& each_edge) {
    const state_id states = state_count();
    starts_.resize(std::size_t{states} + 2);
    const detail::counting_sort by_source({starts_.data(), starts_.size()});
    std::size_t edges = 0;
    each_edge([&](const edge& step) {
      detail::require(step.source < states && step.target < states,
                      "a transition names a state that does not exist");
      event_bound_ = std::max<std::size_t>(event_bound_, std::size_t{step.event} + 1);
      by_source.count(step.source);
      ++edges;
    });
    detail::require_room<std::uint32_t>(edges, "transitions");
    detail::require_room<stored_event>(event_bound_, "events");
    by_source.start_placing();
    arcs_.resize(edges);
    each_edge([by_source, arcs = arcs_.data()](const edge& step) {
      arcs[by_source.place(step.source)] = {static_cast<stored_event>(step.event),
                                            static_cast<stored_state>(step.target),
                                            detail::narrowed_count<stored_count>(step.count)};
    });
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
      detail::sort_by_word(all.data(), all.size(), key);
      starts_[state] = kept;
      for (const arc& step : all) {
        if (kept != starts_[state] && key(arcs_[kept - 1]) == key(step)) {
          arcs_[kept - 1].count =
              detail::narrowed_count<stored_count>(count_type{arcs_[kept - 1].count} + step.count);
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

}  // namespace tracefold
