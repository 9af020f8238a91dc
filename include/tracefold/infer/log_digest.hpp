#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tracefold/stats/steps.hpp>
#include <tracefold/tails/tail_table.hpp>
#include <tracefold/traces/variants.hpp>

namespace tracefold {

/// Takes a stream of positive traces, and keeps what `infer_model` needs of it: the tails for a k
/// of 2, the distinct traces or a sample of them, and the waits. Memory follows the model, and not
/// the log.
template <event Event>
class log_digest {
 public:
  /// A log with more events in its distinct traces is only sampled.
  static constexpr variant_limits limits{.whole = 600'000, .sampled = 60'000};

  /// Adds a whole trace. `waits` has the seconds before each event, or is empty. Linear.
  template <iterable Trace>
  void add(Trace&& trace, std::span<const double> waits = {}) {
    std::vector<event_id> ids;
    for (auto&& value : trace) {
      ids.push_back(intern(value));
    }
    add_waits(ids, waits);
    ids.push_back(end_of_trace<>);
    push_ids(ids);
  }

  /// The id of an event, for `push_ids`.
  event_id intern(detail::event_key<Event> value) {
    const event_id known = events().id_of(value);
    if (known != no_id) {
      return known;
    }
    variants_.intern(value);
    waits_.intern(value);
    return tails_.intern(value);
  }

  /// Adds ids from `intern`, with `end_of_trace` after each trace. A trace may span calls.
  void push_ids(std::span<const event_id> ids) {
    tails_.push_ids(reading_, ids);
    variants_.push_ids(ids);
  }

  /// Notes the waits of a trace that goes to `push_ids` too.
  void add_waits(std::span<const event_id> trace, std::span<const double> waits) {
    if (!waits.empty()) {
      waits_.add_ids(trace, waits, 0);
    }
  }

  [[nodiscard]] const alphabet<Event>& events() const { return tails_.events(); }
  [[nodiscard]] const tail_table<Event>& tails() const { return tails_; }
  /// The distinct traces, or a sample of them. Takes O(n log n).
  [[nodiscard]] variants<Event> traces() const { return variants_.sorted(); }

  /// The steps of the log, with their waits. Takes O(m log m).
  [[nodiscard]] std::vector<log_step<Event>> steps() const {
    step_counter<Event> all = waits_;
    const auto model = tails_.model_for(horizons<Event>(1));
    const auto ahead = [&](state_id state) {
      return model.window_ends_trace(state) ? std::nullopt
                                            : std::optional<Event>(*model.window(state).begin());
    };
    for (const endpoint& start : model.structure().initial()) {
      all.add({std::nullopt, ahead(start.state), start.count});
    }
    for (const auto step : model.transitions()) {
      all.add({step.event, ahead(step.target), step.count});
    }
    return all.steps();
  }

 private:
  tail_table<Event> tails_{horizons<Event>(2)};
  open_trace reading_;
  variant_counter<Event> variants_{limits};
  step_counter<Event> waits_;
};

}  // namespace tracefold
