#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>

#include <tracefold/detail/require.hpp>
#include <tracefold/traces/label.hpp>
#include <tracefold/traces/trace_log.hpp>

namespace tracefold {

/// A log with a label for each trace. Traces may be empty, repeated or unlabelled.
template <event Event, index_choice Index = event_id, class Allocator = default_allocator>
class sample {
 public:
  using event_type = Event;
  using log_type = trace_log<Event, Index, Allocator>;

  sample() : sample(Allocator()) {}
  explicit sample(const Allocator& allocator) : log_(allocator), labels_(allocator) {}

  /// Trace i of `traces` has the label `labels[i]`.
  sample(log_type traces, std::span<const label> labels)
      : log_(std::move(traces)), labels_(labels.begin(), labels.end(), log_.get_allocator()) {
    detail::require(labels_.size() == log_.size(), "each trace needs one label");
  }

  /// Appends a trace with its label. Linear in its length.
  template <iterable Trace, class Projection = std::identity>
  void add(Trace&& trace, label mark, Projection projection = {}) {
    log_.add(trace, std::move(projection));
    labels_.push_back(mark);
  }

  /// All traces, whatever their labels.
  [[nodiscard]] const log_type& log() const& { return log_; }
  /// A copy of them, for a temporary sample.
  [[nodiscard]] log_type log() const&& { return log_; }
  [[nodiscard]] std::span<const label> labels() const { return {labels_.data(), labels_.size()}; }
  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  /// How many traces have this label. Linear.
  [[nodiscard]] std::size_t count(label mark) const {
    return static_cast<std::size_t>(std::ranges::count(labels_, mark));
  }

  /// A copy of the traces that have this label.
  [[nodiscard]] log_type with_label(label mark) const {
    log_type chosen(log_.get_allocator());
    for (std::size_t i = 0; i < size(); ++i) {
      if (labels_[i] == mark) {
        chosen.add(log_[i]);
      }
    }
    return chosen;
  }

  /// Whether the two have the same traces and labels in the same order.
  friend bool operator==(const sample&, const sample&) = default;

 private:
  log_type log_;
  detail::storage<label, Allocator> labels_;
};

/// Reads two ranges of ranges once each: the traces to accept, and the traces to reject. Linear.
template <index_choice Index = event_id, class Good, class Bad, class Projection = std::identity,
          class Allocator = default_allocator>
  requires log_range<Good, Projection> && log_range<Bad, Projection>
[[nodiscard]] auto make_sample(Good&& good, Bad&& bad, Projection projection = {},
                               const Allocator& allocator = {}) {
  sample<log_event_t<Good, Projection>, Index, Allocator> made(allocator);
  for (auto&& trace : good) {
    made.add(trace, label::positive, std::ref(projection));
  }
  for (auto&& trace : bad) {
    made.add(trace, label::negative, std::ref(projection));
  }
  return made;
}

}  // namespace tracefold
