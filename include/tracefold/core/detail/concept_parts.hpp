#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <iterator>
#include <string_view>
#include <utility>

namespace tracefold::detail {

template <class T>
concept has_std_hash = requires(const T& value) {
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

}  // namespace tracefold::detail
