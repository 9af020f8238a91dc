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
  template <automaton Automaton>
  explicit walker(const Automaton& model, const walk_options& options = {})
      : walker(options, as_nfa(model)) {}

  /// The next trace. It is an error if the model has no trace to give, or at `max_walk_length`.
  result<std::vector<Event>> next() {
    const auto ids = walks_.next();
    return ids ? result<std::vector<Event>>(events_.spell(*ids)) : ids.error();
  }

 private:
  template <class Nfa>
  walker(const walk_options& options, const Nfa& model)
      : events_(model.events(), {}), walks_(model.structure(), options) {}

  alphabet<Event> events_;
  detail::id_walker walks_;
};

template <automaton Automaton>
walker(const Automaton&, const walk_options& = {}) -> walker<event_t<Automaton>>;

}  // namespace tracefold
