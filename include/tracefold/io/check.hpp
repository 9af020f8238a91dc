#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <tracefold/analysis/monitor.hpp>
#include <tracefold/ensemble/vote_monitor.hpp>
#include <tracefold/io/collector.hpp>

namespace tracefold::io {

/// A trace of a log, and what a model says of it. Valid only during the call that passes it.
struct checked_trace {
  std::uint64_t number = 0;  ///< From 1, in the order of reading.
  std::optional<std::string_view> case_id;
  std::string_view file;
  trace_origin origin;
  verdict outcome;
  // These are set for an ensemble only.
  std::optional<double> vote_share{};
  double disagreement = 0;
  // These are set for a rejection only.
  std::string_view event{};              ///< The event at fault, unless the trace ends early.
  std::span<const event_id> expected{};  ///< Ids of the model's alphabet.
  bool could_end = false;
  /// The event at fault, or the last one for an early end. It needs `read_options::with_places`.
  event_place place{};
  std::string_view place_file{};
};

/// Checks the traces of each batch against a model.
class batch_checker {
 public:
  explicit batch_checker(const ensemble<nfa<std::string>>& model)
      : members_(model.members().size()),
        monitor_(members_ == 1 ? any_monitor(monitor(model.best_member()))
                               : any_monitor(vote_monitor(model))) {}

  /// Calls `report(checked_trace)` for each trace that ends in `batch`.
  template <class Report>
  void check(const trace_batch& batch, Report report) {
    std::visit([&](auto& watcher) { check_with(watcher, batch, report); }, monitor_);
  }

 private:
  using any_monitor = std::variant<monitor<std::string>, vote_monitor<std::string>>;

  template <class Monitor, class Report>
  void check_with(Monitor& watcher, const trace_batch& batch, Report& report) {
    for (auto id = static_cast<event_id>(model_ids_.size()); id < batch.names.size(); ++id) {
      model_ids_.push_back(watcher.events().id_of(batch.names[id]));
    }
    const event_id* at = batch.events.data();
    for (std::size_t ended = 0; ended < batch.origins.size(); ++ended, ++at) {
      const auto first = static_cast<std::size_t>(at - batch.events.data());
      at = feed(watcher, at, [](const event_id* next) { return *next == end_of_trace<>; });
      const trace_origin& origin = batch.origins[ended];
      checked_trace trace{++traces_, {}, batch.files[origin.file], origin, watcher.current()};
      if (!batch.case_ids.empty()) {
        trace.case_id = batch.case_ids[ended];
      }
      if constexpr (requires { watcher.vote_share(); }) {
        trace.vote_share = watcher.vote_share();
        trace.disagreement = disagreement(watcher.accepting_members(), members_);
      }
      if (!trace.outcome.accepted()) {
        trace.event = culprit_ == no_id ? std::string_view() : batch.names[culprit_];
        trace.expected = watcher.expected_ids();
        trace.could_end = watcher.could_end();
        const auto length = static_cast<std::size_t>(at - batch.events.data()) - first;
        const event_place own =
            batch.details.places.empty() || length == 0
                ? event_place{}
                : batch.details.places[first + std::min(trace.outcome.position, length - 1)];
        trace.place = own.line != 0 ? own : event_place{origin.line, origin.file};
        trace.place_file = batch.files[trace.place.file];
      }
      report(std::as_const(trace));
      culprit_ = no_id;
      watcher.reset();
    }
    feed(watcher, at, [end = batch.events.data() + batch.events.size()](const event_id* next) {
      return next == end;
    });
  }

  template <class Monitor, class Done>
  const event_id* feed(Monitor& watcher, const event_id* at, Done done) {
    for (; !done(at); ++at) {
      if (!watcher.push_id(model_ids_[*at]) && culprit_ == no_id) [[unlikely]] {
        culprit_ = *at;
      }
    }
    return at;
  }

  std::size_t members_;
  any_monitor monitor_;
  std::vector<event_id> model_ids_;
  event_id culprit_ = no_id;
  std::uint64_t traces_ = 0;
};

}  // namespace tracefold::io
