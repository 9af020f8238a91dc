#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <string>
#include <type_traits>

#include <tracefold/core/detail/concept_parts.hpp>

namespace tracefold {

/// Anything that a range-based `for` reads. It is looser than the range concepts of the standard
/// library and of range-v3, each of which rejects some of the other's views.
template <class Range>
concept iterable = detail::loops<Range> && requires { typename detail::element_t<Range>; };

/// Has `==`, and either `std::hash` or a `hash_value` function in its own namespace.
template <class T>
concept hashable_event =
    std::equality_comparable<T> && (detail::has_std_hash<T> || detail::has_hash_value<T>);

/// Has a `<` that is a strict weak order. Models over such events ignore the order of the traces.
template <class T>
concept ordered_event = requires(const T& value) {
  { value < value } -> std::convertible_to<bool>;
};

/// Anything that can be copied, and either hashed or ordered.
template <class T>
concept event = std::copyable<T> && (hashable_event<T> || ordered_event<T>);

/// The type in which an event is kept: text that is only pointed to becomes a `std::string`.
template <class T>
using owned_event_t =
    std::conditional_t<detail::is_borrowed_text<std::decay_t<T>>, std::string, std::decay_t<T>>;

/// The event that `Projection` makes of each element of `Trace`.
template <class Trace, class Projection>
using projected_event_t =
    owned_event_t<std::invoke_result_t<Projection&, detail::element_t<Trace>>>;

/// A range, single-pass or better, whose elements project to events.
template <class Trace, class Projection = std::identity>
concept trace_range = iterable<Trace> && event<projected_event_t<Trace, Projection>>;

/// A range of traces.
template <class Traces, class Projection = std::identity>
concept log_range = iterable<Traces> && trace_range<detail::element_t<Traces>, Projection>;

/// The event type of a range of traces.
template <class Traces, class Projection = std::identity>
using log_event_t = projected_event_t<detail::element_t<Traces>, Projection>;

}  // namespace tracefold
