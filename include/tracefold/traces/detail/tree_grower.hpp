#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/counting_sort.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/word_sort.hpp>
#include <tracefold/traces/contradiction.hpp>
#include <tracefold/traces/label.hpp>

namespace tracefold::detail {

/// A node of a `prefix_tree`, as it is stored.
struct prefix_entry {
  event_id event = no_id;
  state_id first_child = 0;
  std::uint32_t visits = 0;
  std::uint32_t positives = 0;
  std::uint32_t distinct_positives = 0;
};

/// A node at which traces of both labels end, and how many of them have the rarer label.
struct minority {
  state_id node;
  std::uint32_t traces;
};

/// Turns the counts of the traces that end at each node into those of the traces through it.
inline void sum_subtrees(scratch<prefix_entry>& nodes, const scratch<label>& marks) {
  for (std::size_t node = nodes.size(), children_end = node; node-- > 0;) {
    prefix_entry& own = nodes[node];
    own.distinct_positives = marks[node] == label::positive ? 1 : 0;
    for (std::size_t below = own.first_child; below < children_end; ++below) {
      own.visits += nodes[below].visits;
      own.positives += nodes[below].positives;
      own.distinct_positives += nodes[below].distinct_positives;
    }
    children_end = own.first_child;
  }
}

/// Fills the nodes and labels of a prefix tree, with the counts of the traces that end at each
/// node.
class tree_grower {
 public:
  /// The tree numbers the events in the order of `sorted_ids`.
  tree_grower(scratch<prefix_entry>& nodes, scratch<label>& marks,
              std::vector<minority>& minorities, std::span<const event_id> sorted_ids)
      : nodes_(nodes), marks_(marks), minorities_(minorities), rank_(sorted_ids.size()) {
    for (event_id place = 0; place < sorted_ids.size(); ++place) {
      rank_[sorted_ids[place]] = place;
    }
  }

  /// Sorts the traces one level at a time. The traces of a node are a run, and its children follow.
  /// Returns the first contradiction.
  template <class Index>
  std::optional<contradiction> grow(std::span<const Index> ids, std::span<const label> labels) {
    scratch<walker> level(nodes_.memory());
    for (std::uint32_t trace = 0, offset = 0; trace < labels.size(); ++trace) {
      if (labels[trace] != label::none) {
        level.push_back({offset, trace, 0});
      }
      while (ids[offset++] != end_of_trace<Index>) {
      }
    }
    scratch<walker> deeper(nodes_.memory(), level.size());
    // Untouched pages cost nothing, and this saves the copies of growing.
    nodes_.reserve(ids.size() + 1);
    // Until a node's turn comes, `visits` is the length of its run.
    nodes_.push_back({.visits = static_cast<std::uint32_t>(level.size())});
    std::size_t walking = level.size();
    for (state_id node = 0; node < size(); level.swap(deeper)) {
      // These reads miss the cache, and in a loop of their own many are under way at once.
      for (walker& one : std::span(level).first(walking)) {
        const Index id = ids[one.offset++];
        one.next = id == end_of_trace<Index> ? 0 : rank_[id] + 1;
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
    return contradiction_;
  }

 private:
  /// A trace on its way down: where its next event is, and its place in the sample.
  struct walker {
    std::uint32_t offset;
    std::uint32_t trace;
    std::uint32_t next;  // 0 for the end, and otherwise the next event's rank plus 1.
  };

  [[nodiscard]] state_id size() const { return static_cast<state_id>(nodes_.size()); }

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
    if (run.size() < rank_.size() / 2 + 2) {
      std::ranges::copy(run, sorted.begin());
      sort_by_word(sorted.data(), sorted.size(),
                   [](const walker& one) { return std::uint64_t{one.next}; });
      return;
    }
    starts_.assign(rank_.size() + 3, 0);
    const counting_sort by_next(starts_);
    for (const walker& one : run) {
      by_next.count(one.next);
    }
    by_next.start_placing();
    for (const walker& one : run) {
      sorted[by_next.place(one.next)] = one;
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
    if (positives != 0 && negatives != 0) {
      minorities_.push_back({node, std::min(positives, negatives)});
    }
  }

  scratch<prefix_entry>& nodes_;
  scratch<label>& marks_;
  std::vector<minority>& minorities_;
  std::vector<event_id> rank_;  // By the log's id.
  std::vector<std::uint32_t> starts_;
  std::optional<contradiction> contradiction_;
};

}  // namespace tracefold::detail
