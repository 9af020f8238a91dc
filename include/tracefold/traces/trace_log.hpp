#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include <range/v3/view/iota.hpp>
#include <range/v3/view/subrange.hpp>
#include <range/v3/view/transform.hpp>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/concepts.hpp>
#include <tracefold/core/error.hpp>
#include <tracefold/core/limits.hpp>
#include <tracefold/core/storage.hpp>

namespace tracefold {

/// Traces in memory, in their order of arrival, as ids over one alphabet.
template <event Event, index_type Index = event_id, class Allocator = default_allocator>
class trace_log {
 public:
  using event_type = Event;
  using alphabet_type = alphabet<Event, Allocator>;

  trace_log() : trace_log(Allocator()) {}
  explicit trace_log(const Allocator& allocator)
      : events_(allocator), ids_(allocator), starts_(1, 0, allocator) {}

  /// Appends a trace, which may be empty. Linear in its length.
  template <iterable Trace, class Projection = std::identity>
  void add(Trace&& trace, Projection projection = {}) {
    for (auto&& element : trace) {
      ids_.push_back(static_cast<Index>(intern(std::invoke(projection, element))));
    }
    close_trace();
  }

  /// The id of an event, for `push_ids`.
  event_id intern(typename alphabet_type::key_type value) {
    const event_id id = events_.intern(value);
    detail::require_room<Index>(events_.size(), "events");
    return id;
  }

  /// Appends ids from `intern`, with `end_of_trace` after each trace. A trace may span calls.
  void push_ids(std::span<const Index> ids) {
    for (const Index id : ids) {
      if (id == end_of_trace<Index>) {
        close_trace();
      } else {
        detail::require(id < events_.size(), "an event id is not from this log");
        ids_.push_back(id);
      }
    }
  }

  /// The number of traces.
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  /// The sum of the traces' lengths.
  [[nodiscard]] std::size_t event_count() const { return starts_.back() - size(); }
  [[nodiscard]] const alphabet_type& events() const { return events_; }
  [[nodiscard]] Allocator get_allocator() const { return Allocator(ids_.get_allocator()); }

  /// The ids of trace `i`.
  [[nodiscard]] std::span<const Index> ids(std::size_t i) const {
    return flat_ids(i, i + 1).first(length(i));
  }

  /// The ids of the traces from `first` to before `last`, each closed by `end_of_trace`.
  [[nodiscard]] std::span<const Index> flat_ids(std::size_t first, std::size_t last) const {
    return {ids_.data() + starts_[first], starts_[last] - starts_[first]};
  }

  /// A lazy view of the events of trace `i`.
  [[nodiscard]] auto operator[](std::size_t i) const {
    const Index* first = ids_.data() + starts_[i];
    return ranges::make_subrange(first, first + length(i)) |
           ranges::views::transform(
               [this](Index id) -> const Event& { return events_[static_cast<event_id>(id)]; });
  }

  /// A lazy view of all traces.
  [[nodiscard]] auto traces() const {
    return ranges::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(size())) |
           ranges::views::transform([this](std::size_t i) { return (*this)[i]; });
  }

 private:
  void close_trace() {
    detail::require_room<std::uint32_t>(size() + 1, "traces");
    ids_.push_back(end_of_trace<Index>);
    starts_.push_back(ids_.size());
  }
  [[nodiscard]] std::size_t length(std::size_t i) const { return starts_[i + 1] - starts_[i] - 1; }

  alphabet_type events_;
  detail::storage<Index, Allocator> ids_;
  detail::storage<std::size_t, Allocator> starts_;
};

/// Reads any range of ranges once, and keeps `projection` of each element as its event. Linear.
template <index_type Index = event_id, class Traces, class Projection = std::identity,
          class Allocator = default_allocator>
  requires log_range<Traces, Projection>
[[nodiscard]] auto make_log(Traces&& traces, Projection projection = {},
                            const Allocator& allocator = {}) {
  trace_log<log_event_t<Traces, Projection>, Index, Allocator> log(allocator);
  for (auto&& trace : traces) {
    log.add(trace, std::ref(projection));
  }
  return log;
}

}  // namespace tracefold
