#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include <tracefold/detail/sorting.hpp>
#include <tracefold/ensemble/ensemble.hpp>
#include <tracefold/traces/sample.hpp>

namespace tracefold {

/// A labelled trace that a model classifies against its label.
struct suspect {
  std::size_t trace;  ///< Its place in the sample.
  /// The traces that end in the same state of the model, and have the opposite label.
  std::size_t opposed_by;

  friend bool operator==(const suspect&, const suspect&) = default;
};

/// The traces of `traces` that `models` classifies against their label, the most opposed first. The
/// states are those of the best member, in which all traces that leave it end in one dead state.
/// Linear in the sample and in the members.
template <class Dfa, class Event, class Index, class Allocator>
[[nodiscard]] std::vector<suspect> find_suspects(const ensemble<Dfa>& models,
                                                 const sample<Event, Index, Allocator>& traces) {
  const auto& log = traces.log();
  std::vector<event_id> model_ids;
  for (const Event& value : log.events()) {
    model_ids.push_back(models.events().id_of(value));
  }
  const auto last_state = [&](const Dfa& model, std::size_t trace) {
    state_id state = model.start().value_or(no_id);
    for (auto id = log.ids(trace).begin(); state != no_id && id != log.ids(trace).end(); ++id) {
      const auto step = model.structure().arcs(state, model_ids[*id]);
      state = step.empty() ? no_id : static_cast<state_id>(step[0].target);
    }
    return state;
  };
  std::map<std::pair<state_id, label>, std::size_t> ends;
  std::vector<suspect> suspects;
  for (std::size_t trace = 0; trace < traces.size(); ++trace) {
    const label mark = traces.labels()[trace];
    ++ends[{last_state(models.best_member(), trace), mark}];
    const bool is_accepted = models.rule().carries([&](std::size_t i) {
      const state_id state = last_state(models.members()[i], trace);
      return state != no_id && models.members()[i].is_accepting(state);
    });
    if (mark == (is_accepted ? label::negative : label::positive)) {
      suspects.push_back({trace, 0});
    }
  }
  for (suspect& one : suspects) {
    const label opposite =
        traces.labels()[one.trace] == label::positive ? label::negative : label::positive;
    one.opposed_by = ends[{last_state(models.best_member(), one.trace), opposite}];
  }
  detail::sort_falling(suspects, &suspect::opposed_by);
  return suspects;
}

}  // namespace tracefold
