#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <tracefold/automata/aligned_pair.hpp>
#include <tracefold/automata/construction.hpp>
#include <tracefold/automata/refinement.hpp>
#include <tracefold/automata/subsets.hpp>
#include <tracefold/automata/unite.hpp>
#include <tracefold/core/error.hpp>

namespace tracefold {
namespace detail {

using id_traces = std::vector<std::vector<event_id>>;

/// Searches breadth first for traces that `first` accepts and `second` rejects. A node pairs one
/// state of `first` with the subset of `second` after the same trace, and is dropped if an earlier
/// node has that state with a smaller subset (De Wulf, Doyen, Henzinger and Raskin, 2006).
class difference_search {
 public:
  difference_search(const graph<>& first, const graph<>& second)
      : first_(first), second_(second), seen_(first.state_count()) {}

  /// Up to `most` such traces, in rising length. The first is a shortest one.
  result<id_traces> run(std::size_t most, const construction_options& options) {
    for (const endpoint& start : first_.initial()) {
      visit({start.state, second_.start(), no_id, no_id});
    }
    id_traces found;
    for (state_id at = 0; at < nodes_.size() && found.size() < most; ++at) {
      if (auto halt = construction_halt(options, "comparing", at,
                                        std::max(second_.size(), nodes_.size() / 10),
                                        second_.work() + work_)) {
        return found.empty() ? result<id_traces>(*halt) : found;
      }
      const node here = nodes_[at];
      if (first_.is_accepting(here.state) && !second_.is_accepting(here.subset)) {
        auto trace = trace_to(at);
        if (std::ranges::find(found, trace) == found.end()) {
          found.push_back(std::move(trace));
        }
      }
      for (const auto& step : first_.arcs(here.state)) {
        visit({step.target, second_.next(here.subset, step.event), at, step.event});
      }
    }
    return found;
  }

 private:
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
      if (earlier.size() < members.size() && std::ranges::includes(members, earlier)) {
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

  const graph<>& first_;
  subsets<graph<>> second_;
  scratch<node> nodes_;
  boost::unordered_flat_set<std::uint64_t> later_pairs_;
  scratch<tried_nodes> seen_;
  std::size_t work_ = 0;
};

/// Whether each accepting state of one has a state of the other with the same past, and the other
/// way round. That proves equality without a subset construction.
inline bool accept_the_same_pasts(const graph<>& first, const graph<>& second,
                                  const run_control& control) {
  const auto labels = left_invariant_labels(union_graph(first, second), control).of_state;
  const auto blocks = [&](const graph<>& side, state_id shift) {
    std::vector<state_id> found;
    for (const endpoint& point : side.accepting()) {
      found.push_back(labels[point.state + shift]);
    }
    make_set(found);
    return found;
  };
  return blocks(first, 0) == blocks(second, first.state_count());
}

inline result<bool> graph_includes(const graph<>& larger, const graph<>& smaller,
                                   const construction_options& options) {
  const auto found = difference_search(smaller, larger).run(1, options);
  return found ? result<bool>(found->empty()) : found.error();
}

}  // namespace detail

/// Whether `larger` accepts every trace that `smaller` accepts, or an error at the limit.
/// Events are matched by value. Exponential in `larger` at worst.
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] result<bool> includes(const First& larger, const Second& smaller,
                                    const construction_options& options = {}) {
  const detail::aligned_pair<event_t<First>> both(as_nfa(larger), as_nfa(smaller));
  return detail::graph_includes(both.first, both.second, options);
}

/// Whether the two accept the same traces, or an error at the limit. Exponential at worst.
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] result<bool> equivalent(const First& first, const Second& second,
                                      const construction_options& options = {}) {
  const detail::aligned_pair<event_t<First>> both(as_nfa(first), as_nfa(second));
  if (detail::accept_the_same_pasts(both.first, both.second, options.control)) {
    return true;
  }
  auto forwards = detail::graph_includes(both.first, both.second, options);
  if (forwards && *forwards) {
    return detail::graph_includes(both.second, both.first, options);
  }
  return forwards;
}

}  // namespace tracefold
