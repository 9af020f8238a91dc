#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/word_sort.hpp>
#include <tracefold/traces/sample.hpp>

namespace tracefold {

/// What a sample says about one prefix. Unlabelled traces count nowhere.
struct prefix_node {
  state_id id;
  event_id event;  ///< The prefix's last event; `no_id` at the root.
  label mark;
  std::uint32_t visits;              ///< Traces with this prefix.
  std::uint32_t positives;           ///< Positive traces with this prefix.
  std::uint32_t distinct_positives;  ///< The same, without repeats.
  std::uint32_t positive_ends;       ///< Positive traces that are this prefix.
  std::uint32_t positive_children;   ///< Events by which some positive trace goes on.
};

/// Two equal traces with opposite labels, by their places in the sample.
struct contradiction {
  std::size_t first;
  std::size_t second;
};

/// The augmented prefix tree of a sample, over ids. Event ids are those of the sample's alphabet
/// once sorted, and nodes are numbered in shortlex order, so trace order does not matter.
/// A trace with both labels takes the majority's, and none on a tie.
class prefix_tree {
 public:
  /// Linear in the events of the sample.
  template <class Event, class Index, class Allocator>
  explicit prefix_tree(const sample<Event, Index, Allocator>& traces)
      : prefix_tree(traces.log(), traces.labels()) {}

  /// The tree of a log, all of whose traces are positive.
  template <class Event, class Index, class Allocator>
  explicit prefix_tree(const trace_log<Event, Index, Allocator>& log)
      : prefix_tree(log, std::vector(log.size(), label::positive)) {}

  [[nodiscard]] state_id size() const { return static_cast<state_id>(nodes_.size()); }
  [[nodiscard]] std::size_t event_count() const { return event_count_; }
  [[nodiscard]] event_id event(state_id node) const { return nodes_[node].event; }
  [[nodiscard]] label mark(state_id node) const { return marks_[node]; }
  [[nodiscard]] std::uint32_t positives(state_id node) const { return nodes_[node].positives; }
  [[nodiscard]] std::uint32_t visits(state_id node) const { return nodes_[node].visits; }
  [[nodiscard]] bool has(label mark) const {
    return std::ranges::find(marks_, mark) != marks_.end();
  }

  /// A node's children are the nodes from this one to before `first_child(node + 1)`, by event.
  [[nodiscard]] state_id first_child(state_id node) const {
    return node < size() ? nodes_[node].first_child : size();
  }

  /// The child by `by`, or `no_id`.
  [[nodiscard]] state_id child(state_id node, event_id by) const {
    const std::span<const entry> children(nodes_.data() + first_child(node),
                                          nodes_.data() + first_child(node + 1));
    const auto found = std::ranges::lower_bound(children, by, {}, &entry::event);
    return found != children.end() && found->event == by
               ? static_cast<state_id>(&*found - nodes_.data())
               : no_id;
  }

  [[nodiscard]] prefix_node operator[](state_id node) const {
    const entry& own = nodes_[node];
    prefix_node told{
        node,          own.event, marks_[node], own.visits, own.positives, own.distinct_positives,
        own.positives, 0};
    for (state_id below = own.first_child; below < first_child(node + 1); ++below) {
      told.positive_ends -= nodes_[below].positives;
      told.positive_children += nodes_[below].positives != 0 ? 1U : 0U;
    }
    return told;
  }

  /// Calls `visit(node, events)` for each node with a label. Linear in the tree.
  template <class Visit>
  void for_each_trace(Visit visit) const {
    std::vector<event_id> trace;
    std::vector<state_id> path;  // The nodes that `trace` leads through, less the root.
    for (state_id node = 0;;) {
      if (marks_[node] != label::none) {
        visit(node, std::span<const event_id>(trace));
      }
      state_id next = first_child(node);
      for (; next == first_child(node + 1); node = path.empty() ? 0 : path.back()) {
        if (path.empty()) {
          return;
        }
        next = path.back() + 1;
        path.pop_back();
        trace.pop_back();
      }
      trace.push_back(event(node = path.emplace_back(next)));
    }
  }

  /// The contradiction that the sample reaches first, if it has any.
  [[nodiscard]] const std::optional<contradiction>& first_contradiction() const {
    return contradiction_;
  }

  /// The tree without the labelled nodes for which `drop(node)` holds.
  template <class Drop>
  [[nodiscard]] prefix_tree without(Drop drop) const {
    prefix_tree rest = *this;
    for (state_id node = 0; node < size(); ++node) {
      entry& own = rest.nodes_[node];
      for (state_id below = own.first_child; below < first_child(node + 1); ++below) {
        own.visits -= nodes_[below].visits;
        own.positives -= nodes_[below].positives;
      }
      if (marks_[node] != label::none && drop(node)) {
        rest.marks_[node] = label::none;
        own.visits = own.positives = 0;
      }
    }
    rest.sum_subtrees();
    return rest;
  }

 private:
  struct entry {
    event_id event = no_id;
    state_id first_child = 0;
    std::uint32_t visits = 0;
    std::uint32_t positives = 0;
    std::uint32_t distinct_positives = 0;
  };

  template <class Log>
  prefix_tree(const Log& log, std::span<const label> labels) : event_count_(log.events().size()) {
    detail::require_room<state_id>(log.event_count() + log.size() + 2, "events");
    std::vector<event_id> rank(event_count_);
    event_id next = 0;
    for (const event_id id : log.events().sorted_ids()) {
      rank[id] = next++;
    }
    grow(log.flat_ids(0, log.size()), labels, rank);
    sum_subtrees();
  }

  /// A trace on its way down: where its next event is, and its place in the sample.
  struct walker {
    std::uint32_t offset;
    std::uint32_t trace;
    std::uint32_t next;  // 0 for the end, and otherwise the next event's rank plus 1.
  };

  /// Sorts the traces one level at a time. The traces of a node are a run, and its children follow.
  template <class Index>
  void grow(std::span<const Index> ids, std::span<const label> labels,
            std::span<const event_id> rank) {
    detail::scratch<walker> level;
    for (std::uint32_t trace = 0, offset = 0; trace < labels.size(); ++trace) {
      if (labels[trace] != label::none) {
        level.push_back({offset, trace, 0});
      }
      while (ids[offset++] != end_of_trace<Index>) {
      }
    }
    detail::scratch<walker> deeper(level.size());
    // Untouched pages cost nothing, and this saves the copies of growing.
    nodes_.reserve(ids.size() + 1);
    // Until a node's turn comes, `visits` is the length of its run.
    nodes_.push_back({.visits = static_cast<std::uint32_t>(level.size())});
    std::size_t walking = level.size();
    for (state_id node = 0; node < size(); level.swap(deeper)) {
      // These reads miss the cache, and in a loop of their own many are under way at once.
      for (walker& one : std::span(level).first(walking)) {
        const Index id = ids[one.offset++];
        one.next = id == end_of_trace<Index> ? 0 : rank[id] + 1;
      }
      walker* from = level.data();
      walker* to = deeper.data();
      for (const state_id level_end = size(); node < level_end; ++node) {
        const std::span<walker> run(from, nodes_[node].visits);
        from += run.size();
        to = run.size() == 1 && run[0].next != 0 ? pass(node, run[0], to)
                                                 : branch(node, run, to, labels);
      }
      walking = static_cast<std::size_t>(to - deeper.data());
    }
  }

  /// `branch` for the commonest case: one trace, which goes on.
  walker* pass(state_id node, const walker& only, walker* to) {
    marks_.push_back(label::none);
    nodes_[node].first_child = size();
    nodes_[node].visits = 0;
    nodes_.push_back({.event = only.next - 1, .visits = 1});
    *to = only;
    return to + 1;
  }

  /// Gives `node` its label and its children, and writes the traces that go on to `to`.
  walker* branch(state_id node, std::span<walker> run, walker* to, std::span<const label> labels) {
    const std::span<walker> sorted(to, run.size());
    sort_by_next(run, sorted);
    const auto ends =
        static_cast<std::size_t>(std::ranges::find_if(sorted, &walker::next) - sorted.begin());
    judge(node, sorted.first(ends), labels);
    nodes_[node].first_child = size();
    std::uint32_t last = 0;
    for (const walker& one : sorted.subspan(ends)) {
      if (one.next != std::exchange(last, one.next)) {
        nodes_.push_back({.event = one.next - 1});
      }
      ++nodes_.back().visits;
      *to++ = one;
    }
    return to;
  }

  /// Most runs are long and their events few, and then one counting pass also does the copying.
  void sort_by_next(std::span<const walker> run, std::span<walker> sorted) {
    if (run.size() < event_count_ / 2 + 2) {
      std::ranges::copy(run, sorted.begin());
      detail::sort_by_word(sorted.data(), sorted.size(),
                           [](const walker& one) { return std::uint64_t{one.next}; });
      return;
    }
    starts_.assign(event_count_ + 2, 0);
    for (const walker& one : run) {
      ++starts_[one.next + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const walker& one : run) {
      sorted[starts_[one.next]++] = one;
    }
  }

  /// `ending` is in the sample's order.
  void judge(state_id node, std::span<const walker> ending, std::span<const label> labels) {
    std::uint32_t positives = 0;
    for (const walker& one : ending) {
      positives += labels[one.trace] == label::positive ? 1U : 0U;
      if (labels[one.trace] != labels[ending[0].trace] &&
          (!contradiction_ || one.trace < contradiction_->second)) {
        contradiction_ = {ending[0].trace, one.trace};
      }
    }
    const std::uint32_t negatives = static_cast<std::uint32_t>(ending.size()) - positives;
    marks_.push_back(positives > negatives   ? label::positive
                     : positives < negatives ? label::negative
                                             : label::none);
    nodes_[node].visits = positives == negatives ? 0 : std::max(positives, negatives);
    nodes_[node].positives = positives > negatives ? positives : 0;
  }

  /// Turns the counts of the traces that end at each node into those of the traces through it.
  void sum_subtrees() {
    for (state_id node = size(); node-- > 0;) {
      entry& own = nodes_[node];
      own.distinct_positives = marks_[node] == label::positive ? 1 : 0;
      for (state_id below = own.first_child; below < first_child(node + 1); ++below) {
        own.visits += nodes_[below].visits;
        own.positives += nodes_[below].positives;
        own.distinct_positives += nodes_[below].distinct_positives;
      }
    }
  }

  std::size_t event_count_;
  detail::scratch<entry> nodes_;
  detail::scratch<label> marks_;
  std::vector<std::uint32_t> starts_;
  std::optional<contradiction> contradiction_;
};

}  // namespace tracefold
