#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/traces/trace_log.hpp>

namespace tracefold {

/// A wait that is not known, such as the one before a trace's first event.
inline constexpr double unknown_wait = -1;

/// A log that may know how many seconds passed before each event.
template <event Event>
class timed_log {
 public:
  timed_log() = default;

  /// A log without times.
  timed_log(trace_log<Event> traces) : log_(std::move(traces)) {}

  /// `waits` has a value for each id of `traces.flat_ids`, the ends of traces too, or is empty.
  timed_log(trace_log<Event> traces, std::vector<double> waits)
      : log_(std::move(traces)), waits_(std::move(waits)) {
    detail::require(waits_.empty() || waits_.size() == log_.event_count() + log_.size(),
                    "each event needs one wait");
  }

  /// Appends a trace. `time_of(element)` is its time in seconds. Linear in its length.
  template <iterable Trace, class EventOf, class TimeOf>
  void add(Trace&& trace, EventOf event_of, TimeOf time_of) {
    waits_.resize(log_.event_count() + log_.size(), unknown_wait);
    std::optional<double> before;
    log_.add(trace, [&](const auto& element) {
      const auto now = static_cast<double>(std::invoke(time_of, element));
      waits_.push_back(before && now >= *before ? now - *before : unknown_wait);
      before = now;
      return std::invoke(event_of, element);
    });
    waits_.push_back(unknown_wait);
  }

  [[nodiscard]] const trace_log<Event>& log() const { return log_; }

  /// The wait before each event of trace `i`. It is empty if the log has no times.
  [[nodiscard]] std::span<const double> waits(std::size_t i) const {
    return waits_.empty()
               ? std::span<const double>()
               : std::span(waits_).subspan(log_.flat_ids(0, i).size(), log_.ids(i).size());
  }

 private:
  trace_log<Event> log_;
  std::vector<double> waits_;
};

}  // namespace tracefold
