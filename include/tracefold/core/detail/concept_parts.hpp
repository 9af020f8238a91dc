#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <iterator>
#include <string_view>
#include <type_traits>
#include <utility>

namespace tracefold::detail {

// Without the first test, g++ 12 crashes on a type that is local to a function.
template <class T>
concept has_std_hash = std::is_default_constructible_v<std::hash<T>> && requires(const T& value) {
  { std::hash<T>{}(value) } -> std::convertible_to<std::size_t>;
};

template <class T>
concept has_hash_value = requires(const T& value) {
  { hash_value(value) } -> std::convertible_to<std::size_t>;
};

template <class T>
inline constexpr bool is_borrowed_text =
    std::same_as<T, std::string_view> || std::same_as<T, const char*> || std::same_as<T, char*>;

using std::begin;
using std::end;

template <class Range>
using element_t = decltype(*begin(std::declval<Range&>()));

template <class Range>
concept loops = requires(Range& range) { begin(range) != end(range); };

/// What a policy may return as a count or a rank. A `bool` there is a slip.
template <class T>
concept count_like =
    std::integral<std::remove_cvref_t<T>> && !std::same_as<std::remove_cvref_t<T>, bool>;

/// What a policy may return as a score.
template <class T>
concept real_number = count_like<T> || std::floating_point<std::remove_cvref_t<T>>;

template <class T>
concept truth_value = std::same_as<std::remove_cvref_t<T>, bool>;

}  // namespace tracefold::detail
