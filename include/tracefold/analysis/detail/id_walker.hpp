#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <tracefold/analysis/detail/counts.hpp>
#include <tracefold/analysis/detail/frequent_graph.hpp>
#include <tracefold/analysis/detail/subset_walker.hpp>
#include <tracefold/analysis/walk_options.hpp>
#include <tracefold/detail/random_stream.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/sequence_set.hpp>

namespace tracefold::detail {

/// Random walks over ids.
class id_walker {
 public:
  template <class Graph>
  id_walker(const Graph& structure, const walk_options& options)
      : kind_(options.kind),
        random_(options.seed),
        graph_(kind_ == walk_kind::by_frequency ? frequent_graph(structure, 1, 1)
                                                : trim_graph(structure)),
        ends_(end_counts(graph_)),
        subsets_(graph_) {}

  /// The trace lasts until the next call.
  result<id_span> next() {
    if (graph_.state_count() == 0) {
      return kind_ == walk_kind::uniform
                 ? fault(errc::no_traces, "the model accepts no such trace")
                 : fault(errc::no_counts, "the model has no counts on any such trace");
    }
    trace_.clear();
    kind_ == walk_kind::uniform ? walk_uniformly() : walk_by_frequency();
    if (trace_.size() > max_walk_length) {
      return fault(errc::limit_exceeded, "a walk did not end within the limit of " +
                                             std::to_string(max_walk_length) + " events");
    }
    return id_span(trace_);
  }

 private:
  void walk_uniformly() {
    for (subsets_.restart(); trace_.size() <= max_walk_length;) {
      const auto moves = subsets_.moves();
      const std::size_t choice = random_.below(moves.size() + (subsets_.is_accepting() ? 1 : 0));
      if (choice == moves.size()) {
        return;
      }
      subsets_.step(trace_.emplace_back(moves[choice].event));
    }
  }

  /// One of `items` by its count, or none by the count `stop`.
  template <class Item>
  const Item* draw(std::span<const Item> items, count_type stop) {
    count_type left = random_.below(total_count(items) + stop);
    for (const Item& item : items) {
      if (left < item.count) {
        return &item;
      }
      left -= item.count;
    }
    return nullptr;
  }

  void walk_by_frequency() {
    for (state_id state = draw(graph_.initial(), 0)->state; trace_.size() <= max_walk_length;) {
      const auto* step = draw(graph_.arcs(state), ends_[state]);
      if (step == nullptr) {
        return;
      }
      trace_.push_back(step->event);
      state = step->target;
    }
  }

  walk_kind kind_;
  random_stream random_;
  graph<> graph_;
  std::vector<count_type> ends_;
  subset_walker subsets_;
  std::vector<event_id> trace_;
};

}  // namespace tracefold::detail
