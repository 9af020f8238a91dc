#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <optional>
#include <vector>

#include <tracefold/core/concepts.hpp>
#include <tracefold/core/detail/event_index.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/core/limits.hpp>
#include <tracefold/core/storage.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/storage.hpp>

namespace tracefold {

/// Numbers events from 0 in order of arrival, and owns a copy of each.
/// Look-ups take O(1) for hashable events and O(log n) for those that are only ordered.
template <event Event, class Allocator = default_allocator>
class alphabet {
  using index = typename detail::event_index<Event, Allocator>::type;

 public:
  using event_type = Event;
  using key_type = detail::event_key<Event>;

  alphabet() : alphabet(Allocator()) {}
  explicit alphabet(const Allocator& allocator)
      : events_(allocator), ids_(typename index::allocator_type(allocator)) {}

  /// Copies `other` into storage from `allocator`, with the same ids.
  template <class OtherAllocator>
  alphabet(const alphabet<Event, OtherAllocator>& other, const Allocator& allocator)
      : alphabet(allocator) {
    absorb(other);
  }

  /// The id of `value`, which is added if it is new.
  event_id intern(key_type value) {
    const event_id known = id_of(value);
    return known != no_id ? known : add(value);
  }

  /// Adds every event of `other`. Element i of the result is the id, in this alphabet, of
  /// `other[i]`.
  template <class OtherAllocator>
  std::vector<event_id> absorb(const alphabet<Event, OtherAllocator>& other) {
    std::vector<event_id> renamed;
    renamed.reserve(other.size());
    for (const Event& value : other) {
      renamed.push_back(intern(value));
    }
    return renamed;
  }

  /// The id of `value`, if it has one.
  [[nodiscard]] std::optional<event_id> find(key_type value) const {
    const event_id id = id_of(value);
    return id == no_id ? std::nullopt : std::optional(id);
  }

  /// The id of `value`, or `no_id` if it has none. This is a little faster than `find`.
  [[nodiscard]] event_id id_of(key_type value) const {
    const auto found = ids_.find(value);
    return found == ids_.end() ? no_id : found->second;
  }

  /// All ids, by the events' own order where they have one, and by arrival otherwise.
  /// Takes O(n log n).
  [[nodiscard]] std::vector<event_id> sorted_ids() const {
    std::vector<event_id> ids(size());
    std::iota(ids.begin(), ids.end(), event_id{0});
    if constexpr (ordered_event<Event>) {
      std::sort(ids.begin(), ids.end(), [this](event_id left, event_id right) {
        const std::less<> less;
        return less(events_[left], events_[right]) ||
               (left < right && !less(events_[right], events_[left]));
      });
    }
    return ids;
  }

  /// The same events, numbered in the order of `sorted_ids`, and at its cost.
  [[nodiscard]] alphabet<Event> sorted() const {
    alphabet<Event> copy;
    for (const event_id id : sorted_ids()) {
      copy.intern(events_[id]);
    }
    return copy;
  }

  /// Copies of the events that `ids` stand for.
  template <iterable Ids>
  [[nodiscard]] std::vector<Event> spell(const Ids& ids) const {
    std::vector<Event> values;
    values.reserve(ids.size());
    for (const auto id : ids) {
      values.push_back(events_[id]);
    }
    return values;
  }

  /// The event with this id.
  [[nodiscard]] const Event& operator[](event_id id) const { return events_[id]; }
  [[nodiscard]] std::size_t size() const { return events_.size(); }
  [[nodiscard]] auto begin() const { return events_.begin(); }
  [[nodiscard]] auto end() const { return events_.end(); }

 private:
  event_id add(key_type value) {
    detail::require_room<event_id>(size() + 1, "events");
    const auto id = static_cast<event_id>(size());
    ids_.emplace(events_.emplace_back(value), id);
    return id;
  }

  detail::storage<Event, Allocator> events_;
  index ids_;
};

}  // namespace tracefold
