#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include <tracefold/infer/detail/choose_model.hpp>
#include <tracefold/infer/log_digest.hpp>

namespace tracefold {

/// A model of positive traces, with how it was chosen and all that an `oddness_scorer` needs.
template <class Event>
struct inferred_model {
  nfa<Event> model;
  model_choice<Event> choice;
  log_profile<Event> profile;
};

/// Chooses among plain and mixed horizons and `method::bayes`, by held-out traces, and infers that
/// model from the whole log. It accepts every trace of the log. Of a log that `digest` has only
/// sampled, only horizons up to 2 are tried, and the rules are those of the sample. The time is
/// bounded by `log_digest::limits`, and the size of the model.
template <class Event>
[[nodiscard]] result<inferred_model<Event>> infer_model(const log_digest<Event>& digest,
                                                        const infer_options& options = {}) {
  const variants<Event> traces = digest.traces();
  if (traces.is_whole && traces.log.empty()) {
    return detail::fault(errc::no_traces, "there is no trace to build a model of");
  }
  const alphabet<Event>& events = traces.log.events();
  const detail::id_variants ids = detail::as_ids(traces);
  std::optional<tail_table<event_id>> whole;
  if (!traces.is_whole) {
    whole.emplace(horizons<event_id>(2));
    for (const Event& value : digest.events()) {
      whole->intern(events.id_of(value));
    }
    digest.tails().for_each_tail(
        [&](std::span<const event_id> tail, count_type count) { whole->add_tail(tail, count); });
  }
  log_profile<Event> profile{mine_rules(traces), digest.steps()};
  log_profile<event_id> counted;
  for (const log_step<Event>& step : profile.steps) {
    counted.steps.push_back(
        {std::nullopt, step.to ? events.find(*step.to) : std::nullopt, step.count});
    counted.normal.traces += step.from ? 0 : step.count;
  }
  const detail::chosen_model chosen =
      detail::choose_model(ids, whole ? &*whole : nullptr, counted, options);
  if (options.control.stop.stop_requested()) {
    return detail::cancelled("inferring");
  }
  const auto& [settings, reason, figures, candidates] = chosen.choice;
  const nfa<Event> model(events, settings.merges ? chosen.merged
                                 : whole ? detail::tails_model(*whole, settings, options.level)
                                         : detail::fitted_model(ids, settings, options));
  profile.normal = chosen.normal;
  profile.normal.traces = counted.normal.traces;
  return inferred_model<Event>{
      model,
      {{settings.merges, settings.k, events.spell(settings.raised)}, reason, figures, candidates},
      std::move(profile)};
}

/// The same for a log in memory.
template <class Event>
[[nodiscard]] result<inferred_model<Event>> infer_model(const timed_log<Event>& timed,
                                                        const infer_options& options = {}) {
  log_digest<Event> digest;
  for (std::size_t trace = 0; trace < timed.log().size(); ++trace) {
    digest.add(timed.log()[trace], timed.waits(trace));
  }
  return infer_model(digest, options);
}

/// The same for a log without times.
template <class Event>
[[nodiscard]] result<inferred_model<Event>> infer_model(const trace_log<Event>& log,
                                                        const infer_options& options = {}) {
  return infer_model(timed_log<Event>(log), options);
}

}  // namespace tracefold
