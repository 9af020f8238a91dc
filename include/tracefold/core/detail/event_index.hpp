#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <boost/container/map.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/core/concepts.hpp>
#include <tracefold/core/detail/concept_parts.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/storage.hpp>

namespace tracefold::detail {

/// Strings are looked up by view, so that finding one never allocates.
template <class Event>
using event_key =
    std::conditional_t<std::same_as<Event, std::string>, std::string_view, const Event&>;

template <class Event>
struct event_hash {
  using is_transparent = void;

  std::size_t operator()(event_key<Event> value) const {
    using key = std::remove_cvref_t<event_key<Event>>;
    if constexpr (std::same_as<key, std::string_view>) {
      return static_cast<std::size_t>(hash_text(value));
    } else if constexpr (has_std_hash<key>) {
      return std::hash<key>{}(value);
    } else {
      return hash_value(value);
    }
  }
};

template <class Event>
struct event_equal {
  using is_transparent = void;

  bool operator()(event_key<Event> one, event_key<Event> other) const {
    if constexpr (std::same_as<Event, std::string>) {
      return same_text(one, other);
    } else {
      return one == other;
    }
  }
};

/// A map from events: a hash table where they have a hash, and otherwise a tree.
template <class Event, class Allocator, class Value = event_id>
struct event_index {
  using entry = std::pair<const Event, Value>;
  using type = boost::container::map<Event, Value, std::less<>, rebind<entry, Allocator>>;
};

template <hashable_event Event, class Allocator, class Value>
struct event_index<Event, Allocator, Value> {
  using entry = std::pair<const Event, Value>;
  using type = boost::unordered_flat_map<Event, Value, event_hash<Event>, event_equal<Event>,
                                         rebind<entry, Allocator>>;
};

}  // namespace tracefold::detail
