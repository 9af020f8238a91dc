#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <tracefold/automata/nfa.hpp>

namespace tracefold::detail {

/// The transitions on the paths that spell one trace, in a layer for each event.
class trace_paths {
 public:
  /// If no accepting path spells `trace`, the paths are those of its longest prefix that has any.
  template <class Nfa, class Trace>
  trace_paths(const Nfa& model, Trace&& trace) {
    std::vector<state_id> states;
    for (const endpoint& start : model.structure().initial()) {
      states.push_back(start.state);
    }
    bool is_whole = true;
    for (const auto& value : trace) {
      if (is_whole = step(model.structure(), model.events().id_of(value), states); !is_whole) {
        break;
      }
    }
    const auto accepts = [&](state_id state) { return model.is_accepting(state); };
    is_accepted_ = is_whole && std::ranges::any_of(states, accepts);
    if (is_accepted_) {
      std::erase_if(states, std::not_fn(accepts));
    }
    keep_paths_to(std::move(states));
  }

  [[nodiscard]] std::vector<edge> all_edges() const {
    std::vector<edge> edges;
    for (const std::vector<edge>& layer : layers_) {
      edges.insert(edges.end(), layer.begin(), layer.end());
    }
    return edges;
  }

  /// The next accepting path, or null after the last. It lasts until the next call.
  const std::vector<edge>* next() {
    if (!is_accepted_) {
      return nullptr;
    }
    if (!std::exchange(has_started_, true)) {
      return complete_path();
    }
    for (; !path_.empty(); places_.pop_back()) {
      path_.pop_back();
      const std::vector<edge>& layer = layers_[path_.size()];
      const std::size_t place = ++places_.back();
      if (place < layer.size() && (path_.empty() || layer[place].source == path_.back().target)) {
        path_.push_back(layer[place]);
        return complete_path();
      }
    }
    return nullptr;
  }

 private:
  /// Adds the layer of `event`, and moves `states` on. Tells whether any transition takes it.
  template <class Graph>
  bool step(const Graph& structure, event_id event, std::vector<state_id>& states) {
    std::vector<edge> layer;
    for (const state_id state : states) {
      for (const auto& arc : structure.arcs(state, event)) {
        layer.push_back({state, event, static_cast<state_id>(arc.target), arc.count});
      }
    }
    if (layer.empty()) {
      return false;
    }
    states = ends_of(layer, &edge::target);
    layers_.push_back(std::move(layer));
    return true;
  }

  static std::vector<state_id> ends_of(const std::vector<edge>& layer, state_id edge::* end) {
    std::vector<state_id> states(layer.size());
    std::ranges::transform(layer, states.begin(), end);
    make_set(states);
    return states;
  }

  void keep_paths_to(std::vector<state_id> states) {
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
      std::erase_if(
          *layer, [&](const edge& one) { return !std::ranges::binary_search(states, one.target); });
      states = ends_of(*layer, &edge::source);
    }
  }

  /// Extends the path by the first transition that fits in each further layer.
  const std::vector<edge>* complete_path() {
    while (path_.size() < layers_.size()) {
      const std::vector<edge>& layer = layers_[path_.size()];
      const auto first = std::ranges::lower_bound(layer, path_.empty() ? 0 : path_.back().target,
                                                  {}, &edge::source);
      places_.push_back(static_cast<std::size_t>(first - layer.begin()));
      path_.push_back(*first);
    }
    return &path_;
  }

  std::vector<std::vector<edge>> layers_;  // Each is sorted by source.
  bool is_accepted_ = false;
  bool has_started_ = false;
  std::vector<edge> path_;
  std::vector<std::size_t> places_;  // Of each transition of the path, in its layer.
};

}  // namespace tracefold::detail
