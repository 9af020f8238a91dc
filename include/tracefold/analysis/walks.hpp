#pragma once

#include <vector>

#include <tracefold/analysis/detail/id_walker.hpp>
#include <tracefold/analysis/monitor.hpp>
#include <tracefold/analysis/without_rare.hpp>
#include <tracefold/core/random.hpp>

namespace tracefold {

/// Draws accepted traces. The same model and seed give the same ones. It copies the model.
template <event Event>
class walker {
 public:
  template <class Index, class Allocator>
  explicit walker(const nfa<Event, Index, Allocator>& model, const walk_options& options = {})
      : events_(model.events(), {}), walks_(model.structure(), options) {}

  /// An error if the model has no trace to give, or at `max_walk_length`.
  result<std::vector<Event>> next() {
    const auto ids = walks_.next();
    return ids ? result<std::vector<Event>>(events_.spell(*ids)) : ids.error();
  }

 private:
  alphabet<Event> events_;
  detail::id_walker walks_;
};

}  // namespace tracefold
