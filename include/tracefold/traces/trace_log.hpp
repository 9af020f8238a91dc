#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include <range/v3/view/iota.hpp>
#include <range/v3/view/subrange.hpp>
#include <range/v3/view/transform.hpp>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/concepts.hpp>
#include <tracefold/core/detail/owning_view.hpp>
#include <tracefold/core/detail/stored_widths.hpp>
#include <tracefold/core/error.hpp>
#include <tracefold/core/limits.hpp>
#include <tracefold/core/storage.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold {

/// Traces in memory, in their order of arrival, as ids over one alphabet.
template <event Event, index_choice Index = event_id, class Allocator = default_allocator>
class trace_log {
 public:
  using event_type = Event;
  using stored_id = detail::stored_event<Index>;  ///< The integer in which an event is kept.
  using alphabet_type = alphabet<Event, Allocator>;

  trace_log() : trace_log(Allocator()) {}
  explicit trace_log(const Allocator& allocator)
      : events_(allocator), ids_(allocator), starts_(1, 0, allocator) {}

  /// Appends a trace, which may be empty. Linear in its length.
  template <iterable Trace, class Projection = std::identity>
  void add(Trace&& trace, Projection projection = {}) {
    for (auto&& element : trace) {
      ids_.push_back(static_cast<stored_id>(intern(std::invoke(projection, element))));
    }
    close_trace();
  }

  /// The id of an event, for `push_ids`.
  event_id intern(typename alphabet_type::key_type value) {
    const event_id id = events_.intern(value);
    detail::require_room<stored_id>(events_.size(), "events");
    return id;
  }

  /// Appends ids from `intern`, with `end_of_trace` after each trace. A trace may span calls.
  void push_ids(std::span<const stored_id> ids) {
    for (const stored_id id : ids) {
      if (id == end_of_trace<stored_id>) {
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
  /// The distinct events, each with its id.
  [[nodiscard]] const alphabet_type& events() const& { return events_; }
  /// A copy of them, for a temporary log.
  [[nodiscard]] alphabet_type events() const&& { return events_; }
  [[nodiscard]] Allocator get_allocator() const { return Allocator(ids_.get_allocator()); }

  /// The ids of trace `i`.
  [[nodiscard]] std::span<const stored_id> ids(std::size_t i) const {
    return flat_ids(i, i + 1).first(length(i));
  }

  /// The ids of the traces from `first` to before `last`, each closed by `end_of_trace`.
  [[nodiscard]] std::span<const stored_id> flat_ids(std::size_t first, std::size_t last) const {
    return {ids_.data() + starts_[first], starts_[last] - starts_[first]};
  }

  /// A lazy view of the events of trace `i`.
  [[nodiscard]] auto operator[](std::size_t i) const& {
    const stored_id* first = ids_.data() + starts_[i];
    return ranges::make_subrange(first, first + length(i)) |
           ranges::views::transform(
               [this](stored_id id) -> const Event& { return events_[static_cast<event_id>(id)]; });
  }

  /// The same for a temporary, of which the view keeps a copy.
  [[nodiscard]] auto operator[](std::size_t i) const&& {
    return detail::owning_view(*this, [i](const auto& kept) { return kept[i]; });
  }

  /// A lazy view of all traces.
  [[nodiscard]] auto traces() const& {
    return ranges::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(size())) |
           ranges::views::transform([this](std::size_t i) { return (*this)[i]; });
  }

  /// The same for a temporary, of which the view keeps a copy.
  [[nodiscard]] auto traces() const&& {
    return detail::owning_view(*this, [](const auto& kept) { return kept.traces(); });
  }

  /// Whether the two have the same traces in the same order. Linear.
  friend bool operator==(const trace_log& left, const trace_log& right) {
    return left.starts_ == right.starts_ &&
           std::ranges::equal(left.ids_, right.ids_, [&](stored_id one, stored_id other) {
             return one == end_of_trace<stored_id> ||
                    one == left.events_.id_of(right.events_[static_cast<event_id>(other)]);
           });
  }

 private:
  void close_trace() {
    detail::require_room<std::uint32_t>(size() + 1, "traces");
    ids_.push_back(end_of_trace<stored_id>);
    starts_.push_back(ids_.size());
  }
  [[nodiscard]] std::size_t length(std::size_t i) const { return starts_[i + 1] - starts_[i] - 1; }

  alphabet_type events_;
  detail::storage<stored_id, Allocator> ids_;
  detail::storage<std::size_t, Allocator> starts_;
};

/// Reads any range of ranges once, and keeps `projection` of each element as its event. Linear.
template <index_choice Index = event_id, class Traces, class Projection = std::identity,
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
