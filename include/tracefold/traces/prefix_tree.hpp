#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/traces/contradiction.hpp>
#include <tracefold/traces/detail/bad_prefix.hpp>
#include <tracefold/traces/detail/tree_grower.hpp>
#include <tracefold/traces/sample.hpp>
#include <tracefold/traces/variants.hpp>

namespace tracefold {

/// What a sample says about one prefix. Unlabelled traces count nowhere.
struct prefix_node {
  state_id id;     ///< Its node in the tree.
  event_id event;  ///< The prefix's last event; `no_id` at the root.
  label mark;  ///< The label of this prefix as a whole trace. In a prefix-closed tree, positive if
               ///< `positives` is not 0.
  std::uint32_t visits;              ///< Traces with this prefix.
  std::uint32_t positives;           ///< Positive traces with this prefix.
  std::uint32_t distinct_positives;  ///< The same, without repeats.
  std::uint32_t positive_ends;       ///< Positive traces that are this prefix.
  std::uint32_t positive_children;   ///< Events by which some positive trace goes on.
};

/// A tree with a node for each prefix of a sample's traces, and a label where a trace ends. Its
/// event ids are those of `log.events().sorted()`. Nodes are numbered by length and then by event
/// (shortlex order), so the order of the traces does not matter. A trace with both labels takes the
/// majority's, and none on a tie.
class prefix_tree {
 public:
  /// If `prefix_closed`, every prefix of a positive trace is positive too, and a negative trace
  /// stays negative however it goes on. Linear in the events of the sample.
  template <class Event, class Index, class Allocator>
  explicit prefix_tree(const sample<Event, Index, Allocator>& traces, bool prefix_closed = false)
      : prefix_tree(traces.log(), traces.labels()) {
    prefix_closed_ = prefix_closed;
    bad_prefix_ = prefix_closed ? detail::find_bad_prefix(*this, traces) : std::nullopt;
  }

  /// The tree of a log, all of whose traces are positive.
  template <class Event, class Index, class Allocator>
  explicit prefix_tree(const trace_log<Event, Index, Allocator>& log)
      : prefix_tree(log, std::vector(log.size(), label::positive)) {}

  /// The same for distinct traces with their counts, which must add up to less than 2^32.
  template <class Event>
  explicit prefix_tree(const variants<Event>& traces) : prefix_tree(traces.log) {
    detail::require_room<std::uint32_t>(traces.total(), "traces");
    const std::vector<event_id> ids = traces.log.events().sorted().absorb(traces.log.events());
    for (entry& own : nodes_) {
      own.visits = own.positives = 0;
    }
    for (std::size_t trace = 0; trace < traces.log.size(); ++trace) {
      state_id node = 0;
      for (const event_id id : traces.log.ids(trace)) {
        node = child(node, ids[id]);
      }
      nodes_[node].visits = nodes_[node].positives +=
          static_cast<std::uint32_t>(traces.counts[trace]);
    }
    detail::sum_subtrees(nodes_, marks_);
  }

  /// Where its memory comes from, which is the sample's allocator. The merging engine uses it too.
  [[nodiscard]] const detail::memory_source& memory() const { return nodes_.memory(); }

  /// The number of nodes. Node 0 is the root, which is the empty prefix.
  [[nodiscard]] state_id size() const { return static_cast<state_id>(nodes_.size()); }
  [[nodiscard]] std::size_t event_count() const { return event_count_; }
  /// The event that leads into `node`.
  [[nodiscard]] event_id event(state_id node) const { return nodes_[node].event; }
  [[nodiscard]] label mark(state_id node) const { return marks_[node]; }
  [[nodiscard]] std::uint32_t positives(state_id node) const { return nodes_[node].positives; }
  [[nodiscard]] std::uint32_t visits(state_id node) const { return nodes_[node].visits; }
  /// How many more positive than negative traces end at `node`. If equal traces never disagree, a
  /// repeat is no second opinion, and this is 1, 0 or -1. Linear in its children.
  [[nodiscard]] std::int64_t margin(state_id node) const {
    if (marks_[node] == label::none || minorities_.empty()) {
      return int{marks_[node] == label::positive} - int{marks_[node] == label::negative};
    }
    std::int64_t lead = ends(node);
    const auto outvoted = std::ranges::lower_bound(minorities_, node, {}, &detail::minority::node);
    lead -= outvoted != minorities_.end() && outvoted->node == node ? outvoted->traces : 0;
    return marks_[node] == label::positive ? lead : -lead;
  }

  /// How many distinct traces have both labels.
  [[nodiscard]] std::size_t disputed_count() const { return minorities_.size(); }

  /// The chance that two copies of a repeated trace have opposite labels, averaged over such
  /// traces. Linear.
  [[nodiscard]] double repeat_disagreement() const {
    double repeated = 0;
    for (state_id node = 0; node < size(); ++node) {
      repeated += ends(node) > 1 ? 1 : 0;
    }
    double disagreement = 0;
    for (const auto [node, fewer] : minorities_) {
      const double more = std::max(ends(node), fewer);
      disagreement += 2 * more * fewer / ((more + fewer) * (more + fewer - 1));
      repeated += ends(node) > 1 ? 0 : 1;
    }
    return repeated == 0 ? 0 : disagreement / repeated;
  }

  /// Whether any trace has this label. Linear.
  [[nodiscard]] bool has(label mark) const {
    return std::ranges::find(marks_, mark) != marks_.end();
  }

  /// The children of `node` are the nodes from `first_child(node)` to before `first_child(node +
  /// 1)`, in the order of their events.
  [[nodiscard]] state_id first_child(state_id node) const {
    return node < size() ? nodes_[node].first_child : size();
  }

  /// The child that the event `by` leads to, or `no_id`.
  [[nodiscard]] state_id child(state_id node, event_id by) const {
    const std::span<const entry> children(nodes_.data() + first_child(node),
                                          nodes_.data() + first_child(node + 1));
    const auto found = std::ranges::lower_bound(children, by, {}, &entry::event);
    return found != children.end() && found->event == by
               ? static_cast<state_id>(&*found - nodes_.data())
               : no_id;
  }

  /// All that the sample says about `node`. Linear in its children.
  [[nodiscard]] prefix_node operator[](state_id node) const {
    const entry& own = nodes_[node];
    prefix_node told{node,
                     own.event,
                     prefix_closed_ && own.positives != 0 ? label::positive : marks_[node],
                     own.visits,
                     own.positives,
                     own.distinct_positives,
                     own.positives,
                     0};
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

  /// Whether the prefixes of positive traces count as positive.
  [[nodiscard]] bool is_prefix_closed() const { return prefix_closed_; }

  /// In a prefix-closed tree, a negative trace (`first`) that a positive one (`second`) starts
  /// with, if there is one.
  [[nodiscard]] const std::optional<contradiction>& first_bad_prefix() const { return bad_prefix_; }

  /// The tree without the labelled nodes for which `drop(node)` holds. It counts as free of
  /// contradictions.
  template <class Drop>
  [[nodiscard]] prefix_tree without(Drop drop) const {
    prefix_tree rest = *this;
    rest.contradiction_ = rest.bad_prefix_ = std::nullopt;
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
    detail::sum_subtrees(rest.nodes_, rest.marks_);
    return rest;
  }

 private:
  using entry = detail::prefix_entry;

  /// The traces that end at `node` and have its label.
  [[nodiscard]] std::uint32_t ends(state_id node) const {
    std::uint32_t count = nodes_[node].visits;
    for (state_id below = first_child(node); below < first_child(node + 1); ++below) {
      count -= nodes_[below].visits;
    }
    return count;
  }

  template <class Log>
  prefix_tree(const Log& log, std::span<const label> labels)
      : event_count_(log.events().size()),
        nodes_(detail::memory_source(log.get_allocator())),
        marks_(nodes_.memory()) {
    detail::require_room<state_id>(log.event_count() + log.size() + 2, "events");
    contradiction_ = detail::tree_grower(nodes_, marks_, minorities_, log.events().sorted_ids())
                         .grow(log.flat_ids(0, log.size()), labels);
    detail::sum_subtrees(nodes_, marks_);
  }

  std::size_t event_count_;
  detail::scratch<entry> nodes_;
  detail::scratch<label> marks_;
  std::vector<detail::minority> minorities_;  // By node.
  std::optional<contradiction> contradiction_;
  std::optional<contradiction> bad_prefix_;
  bool prefix_closed_ = false;
};

}  // namespace tracefold
