#pragma once

#include <memory>

#include <range/v3/view/subrange.hpp>
#include <range/v3/view/transform.hpp>

#include <tracefold/analysis/cursor.hpp>
#include <tracefold/analysis/detail/step_table.hpp>
#include <tracefold/automata/minimize.hpp>

namespace tracefold {

/// A model as a table of steps, for following any number of traces, each with a `cursor`. `compile`
/// makes one. It never changes, so threads may share it, and its copies share one table.
template <event Event>
class compiled_model {
 public:
  /// `minimal` must be a result of `minimize`.
  template <class Index, class Allocator>
  explicit compiled_model(const dfa<Event, Index, Allocator>& minimal)
      : shared_(std::make_shared<const contents>(contents{
            {minimal.events(), {}}, detail::step_table(detail::as_plain(minimal.structure()))})) {}

  /// The cursor of a trace that has no events yet.
  [[nodiscard]] static cursor start() { return {}; }

  /// The cursor after one more event. A cursor that has failed stays as it is. It allocates
  /// nothing, and takes O(1), or a binary search if the states times the events exceed 2^24.
  [[nodiscard]] cursor next(cursor at, detail::event_key<Event> value) const {
    return next_id(at, events().id_of(value));
  }

  /// The same for an id of `events()`, which saves the look-up. `no_id` stands for an unknown
  /// event.
  [[nodiscard]] cursor next_id(cursor at, event_id id) const {
    if (at.has_failed()) {
      return at;
    }
    const state_id target = shared_->steps.target(at.state, id);
    return target != no_id ? cursor{target}
                           : cursor{at.state, id == no_id ? rejection::unknown_event
                                                          : rejection::unexpected_event};
  }

  /// Why the trace would be rejected if it ended here, or `rejection::none` if it would be
  /// accepted.
  [[nodiscard]] rejection verdict_at(cursor at) const {
    return at.has_failed() || could_end(at) ? at.fault : rejection::early_end;
  }

  /// Whether the trace could end here, or could have ended in place of the event at fault.
  [[nodiscard]] bool could_end(cursor at) const {
    return shared_->steps.structure().is_accepting(at.state);
  }

  /// A lazy view of the events that can come next, or that could have come in place of the event at
  /// fault.
  [[nodiscard]] auto expected(cursor at) const {
    const auto arcs = shared_->steps.structure().arcs(at.state);
    return ranges::make_subrange(arcs.data(), arcs.data() + arcs.size()) |
           ranges::views::transform([kept = shared_](const graph<>::arc& step) -> const Event& {
             return kept->events[step.event];
           });
  }

  /// The events that the model knows, with their ids.
  [[nodiscard]] const alphabet<Event>& events() const { return shared_->events; }

 private:
  struct contents {
    alphabet<Event> events;
    detail::step_table steps;
  };

  std::shared_ptr<const contents> shared_;
};

/// Prepares `model` for cursors, or gives an error at the limit. It takes the time of `minimize`.
/// For an ensemble, compile its `vote_product`.
template <automaton Automaton>
[[nodiscard]] result<compiled_model<event_t<Automaton>>> compile(
    const Automaton& model, const construction_options& options = {}) {
  const auto minimal = minimize(model, options);
  if (!minimal) {
    return minimal.error();
  }
  return compiled_model<event_t<Automaton>>(*minimal);
}

}  // namespace tracefold
