#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <utility>
#include <vector>

#include <range/v3/view/iota.hpp>
#include <range/v3/view/join.hpp>
#include <range/v3/view/transform.hpp>

#include <tracefold/automata/detail/rename.hpp>
#include <tracefold/automata/graph.hpp>
#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/detail/owning_view.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/sorting.hpp>

namespace tracefold {

/// A transition with its event spelled out. It refers into its automaton.
template <class Event>
struct transition {
  state_id source;
  const Event& event;
  state_id target;
  count_type count;
};

/// A finite automaton with any number of initial and accepting states, and no empty moves.
/// It never changes once built, so any number of threads may read it.
template <event Event, index_choice Index = state_id, class Allocator = default_allocator>
class nfa {
 public:
  using event_type = Event;
  using index = Index;
  using allocator_type = Allocator;
  using alphabet_type = alphabet<Event, Allocator>;
  using graph_type = graph<Index, Allocator>;

  /// The automaton with no states, which accepts nothing.
  nfa() = default;

  /// Every event id in `draft` must be one of `events`.
  template <class OtherAllocator>
  nfa(const alphabet<Event, OtherAllocator>& events, const graph_draft& draft,
      const Allocator& allocator = {})
      : nfa(events, graph<>(draft), allocator) {}

  /// The same from a finished graph.
  template <class OtherAllocator, class GraphIndex, class GraphAllocator>
  nfa(const alphabet<Event, OtherAllocator>& events, graph<GraphIndex, GraphAllocator> structure,
      const Allocator& allocator = {})
      : events_(events, allocator),
        graph_(detail::converted<graph_type>(std::move(structure), allocator)) {
    detail::require(graph_.event_bound() <= events_.size(),
                    "a transition names an event that is not in the alphabet");
  }

  /// The events that it knows, each with its id. Some may be on no transition.
  [[nodiscard]] const alphabet_type& events() const& { return events_; }
  /// A copy of them, for a temporary automaton.
  [[nodiscard]] alphabet_type events() const&& { return events_; }
  /// The automaton over ids, for algorithms.
  [[nodiscard]] const graph_type& structure() const { return graph_; }
  [[nodiscard]] Allocator get_allocator() const { return graph_.get_allocator(); }

  [[nodiscard]] std::size_t state_count() const { return graph_.state_count(); }
  [[nodiscard]] std::size_t transition_count() const { return graph_.transition_count(); }
  [[nodiscard]] std::size_t initial_count() const { return graph_.initial().size(); }
  [[nodiscard]] std::size_t accepting_count() const { return graph_.accepting().size(); }
  [[nodiscard]] bool is_initial(state_id state) const { return graph_.is_initial(state); }
  [[nodiscard]] bool is_accepting(state_id state) const { return graph_.is_accepting(state); }

  /// Whether it knows how often the log took each part. Most constructions lose the counts. Linear
  /// in the initial states.
  [[nodiscard]] bool has_counts() const {
    return std::ranges::any_of(graph_.initial(),
                               [](const endpoint& start) { return start.count != 0; });
  }

  /// States plus transitions as Busany, Maoz and Yulazari count them: with one more state before
  /// the initial ones and one after the accepting ones.
  [[nodiscard]] std::size_t size() const { return graph_.size(); }

  /// A lazy view of the transitions that leave `state`, by event id and target.
  [[nodiscard]] auto transitions(state_id state) const& {
    return ranges::views::iota(graph_.first_arc(state), graph_.first_arc(state + 1)) |
           ranges::views::transform([this, state](std::uint32_t i) {
             const auto& step = graph_.arcs()[i];
             return transition<Event>{state, events_[static_cast<event_id>(step.event)],
                                      static_cast<state_id>(step.target), step.count};
           });
  }

  /// The same for a temporary, of which the view keeps a copy.
  [[nodiscard]] auto transitions(state_id state) const&& {
    return detail::owning_view(*this,
                               [state](const auto& kept) { return kept.transitions(state); });
  }

  /// A lazy, single-pass view of all transitions.
  [[nodiscard]] auto transitions() const& {
    return ranges::views::iota(state_id{0}, graph_.state_count()) |
           ranges::views::transform([this](state_id state) { return transitions(state); }) |
           ranges::views::join;
  }

  /// The same for a temporary, of which the view keeps a copy.
  [[nodiscard]] auto transitions() const&& {
    return detail::owning_view(*this, [](const auto& kept) { return kept.transitions(); });
  }

  /// Whether some path spells `trace`. An unknown event rejects. Each event costs up to O(m);
  /// a `monitor` is faster on many traces, and says why it rejects.
  template <iterable Trace, class Projection = std::identity>
  [[nodiscard]] bool accepts(Trace&& trace, Projection projection = {}) const {
    std::vector<state_id> current;
    std::vector<state_id> next;
    for (const endpoint& start : graph_.initial()) {
      current.push_back(start.state);
    }
    for (auto&& element : trace) {
      const auto id = events_.find(std::invoke(projection, element));
      if (!id || current.empty()) {
        return false;
      }
      next.clear();
      for (const state_id state : current) {
        for (const auto& step : graph_.arcs(state, *id)) {
          next.push_back(static_cast<state_id>(step.target));
        }
      }
      detail::make_set(next);
      current.swap(next);
    }
    return std::ranges::any_of(current, [this](state_id state) { return is_accepting(state); });
  }

  [[nodiscard]] bool accepts(std::initializer_list<Event> trace) const {
    return accepts(trace, std::identity{});
  }

  /// An automaton over the same alphabet and allocator.
  [[nodiscard]] nfa rebuilt(const graph_draft& draft) const {
    return nfa(events_, draft, get_allocator());
  }

  /// The same from a finished graph.
  template <class GraphIndex, class GraphAllocator>
  [[nodiscard]] nfa rebuilt(graph<GraphIndex, GraphAllocator> structure) const {
    return nfa(events_, std::move(structure), get_allocator());
  }

  /// Whether the two have the same events, states, transitions and counts, whatever the ids of the
  /// events. To compare languages, call `equivalent`. Takes O(n + m).
  friend bool operator==(const nfa& left, const nfa& right) {
    std::vector<event_id> ids;
    for (const Event& value : right.events_) {
      ids.push_back(left.events_.id_of(value));
    }
    return ids.size() == left.events_.size() && std::ranges::count(ids, no_id) == 0 &&
           detail::as_plain(left.graph_) == detail::rename_events(right.graph_, ids);
  }

 private:
  alphabet_type events_;
  graph_type graph_;
};

/// Collects transitions by event value. A state exists once it, or a higher one, is named.
template <event Event, index_choice Index = state_id, class Allocator = default_allocator>
class nfa_builder {
 public:
  nfa_builder& add_state(state_id state) {
    draft_.states = std::max<std::size_t>(draft_.states, std::size_t{state} + 1);
    return *this;
  }

  nfa_builder& add_initial(state_id state, count_type count = 0) {
    draft_.initial.push_back({state, count});
    return add_state(state);
  }

  nfa_builder& add_accepting(state_id state, count_type count = 0) {
    draft_.accepting.push_back({state, count});
    return add_state(state);
  }

  nfa_builder& add_transition(state_id source, detail::event_key<Event> value, state_id target,
                              count_type count = 0) {
    draft_.edges.push_back({source, events_.intern(value), target, count});
    return add_state(std::max(source, target));
  }

  /// The automaton, with its alphabet sorted where the events have an order. Takes O(n + m),
  /// and that sorting.
  [[nodiscard]] nfa<Event, Index, Allocator> build(const Allocator& allocator = {}) const {
    alphabet<Event> sorted = events_.sorted();
    const auto renamed = sorted.absorb(events_);
    return {sorted, detail::rename_events(graph<>(draft_), renamed), allocator};
  }

 private:
  alphabet<Event> events_;
  graph_draft draft_;
};

}  // namespace tracefold
