#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <tracefold/automata/construction.hpp>
#include <tracefold/automata/detail/construction_halt.hpp>
#include <tracefold/automata/detail/reverse_graph.hpp>
#include <tracefold/automata/detail/shortest_ways.hpp>
#include <tracefold/automata/detail/subsets.hpp>
#include <tracefold/automata/reverse.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

using id_traces = std::vector<std::vector<event_id>>;

/// Searches breadth first for traces that `first` accepts and `second` rejects. A node pairs one
/// state of `first` with the subset of `second` after the same trace, and is dropped if an earlier
/// node has that state with a smaller subset (De Wulf, Doyen, Henzinger and Raskin, 2006).
class difference_search {
 public:
  difference_search(const graph<>& first, const graph<>& second)
      : first_(first), second_(second), seen_(first.state_count()) {}

  /// Up to `most` such traces, in rising length. The first is a shortest one. For more than one,
  /// both graphs must be trimmed, and there is then one for each way to leave `second`.
  result<id_traces> run(std::size_t most, const construction_options& options) {
    wants_several_ = most > 1;
    for (const endpoint& start : first_.initial()) {
      visit({start.state, second_.start(), no_id, no_id});
    }
    id_traces found;
    const auto has_enough = [&] {
      return !found.empty() && std::max(found.size(), departures_.size()) >= most;
    };
    for (state_id at = 0; at < nodes_.size() && !has_enough(); ++at) {
      if (auto halt = construction_halt(options, "comparing", at,
                                        std::max(second_.size(), nodes_.size() / 10),
                                        second_.cost() + work_)) {
        if (found.empty()) {
          return *halt;
        }
        break;
      }
      const node here = nodes_[at];
      if (first_.is_accepting(here.state) && !second_.is_accepting(here.subset)) {
        auto trace = trace_to(at);
        if (std::ranges::find(found, trace) == found.end()) {
          found.push_back(std::move(trace));
        }
      }
      for (const auto& step : first_.arcs(here.state)) {
        const node next{step.target, second_.next(here.subset, step.event), at, step.event};
        if (next.subset == dead && here.subset != dead && departures_.size() < most &&
            departed_.insert(join_ids(here.subset, step.event)).second) {
          departures_.push_back(next);
        }
        visit(next);
      }
    }
    if (!found.empty() && found.size() < most && !departures_.empty()) {
      add_departures(found, most);
    }
    return found;
  }

 private:
  static constexpr state_id dead = subsets<graph<>>::dead;

  struct node {
    state_id state;
    state_id subset;
    state_id parent;
    event_id event;
    state_id earlier = no_id;  // The node before it in its state's list.
  };

  /// A state's first few nodes. Only they are tried, so that one busy state cannot make the search
  /// quadratic.
  struct tried_nodes {
    state_id first_subset = no_id;
    state_id last_node = no_id;
    std::uint32_t count = 0;
  };

  void visit(node next) {
    constexpr std::size_t most_tried = 16;
    tried_nodes& tried = seen_[next.state];
    if (tried.count == 0) {
      tried.first_subset = next.subset;
    } else if (tried.first_subset == next.subset ||
               !later_pairs_.insert(join_ids(next.state, next.subset)).second) {
      return;
    }
    for (state_id at = tried.last_node; at != no_id; at = nodes_[at].earlier) {
      const id_span members = second_.members(next.subset);
      const id_span earlier = second_.members(nodes_[at].subset);
      ++work_;
      if (earlier.size() < members.size() && !(earlier.empty() && wants_several_) &&
          std::ranges::includes(members, earlier)) {
        return;
      }
    }
    if (tried.count < most_tried) {
      ++tried.count;
      next.earlier = std::exchange(tried.last_node, static_cast<state_id>(nodes_.size()));
    }
    nodes_.push_back(next);
  }

  [[nodiscard]] std::vector<event_id> trace_to(state_id at) const {
    std::vector<event_id> trace;
    for (; nodes_[at].parent != no_id; at = nodes_[at].parent) {
      trace.push_back(nodes_[at].event);
    }
    std::ranges::reverse(trace);
    return trace;
  }

  /// Once `second` is left, any way on to an end of `first` is a witness.
  void add_departures(id_traces& found, std::size_t most) const {
    const std::vector<way> to_end = shortest_ways(reverse_graph(first_));
    const std::vector<event_id> shortest = found.front();
    for (const node& departure : departures_) {
      auto& trace = found.emplace_back(trace_to(departure.parent));
      for (way next{departure.state, departure.event}; next.state != no_id;
           next = to_end[next.state]) {
        trace.push_back(next.event);
      }
    }
    make_set(found);
    sort_falling(found,
                 [&](const auto& trace) { return trace == shortest ? SIZE_MAX : ~trace.size(); });
    found.resize(std::min(found.size(), most));
  }

  const graph<>& first_;
  subsets<graph<>> second_;
  scratch<node> nodes_;
  boost::unordered_flat_set<std::uint64_t> later_pairs_;
  scratch<node> departures_;  // The first step by each event that `second` lacks in some subset.
  boost::unordered_flat_set<std::uint64_t> departed_;
  scratch<tried_nodes> seen_;
  std::size_t work_ = 0;
  bool wants_several_ = false;  // Then a trace that has left `second` hides no later departure.
};

}  // namespace tracefold::detail
