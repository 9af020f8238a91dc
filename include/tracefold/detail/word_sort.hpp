#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// Runs of at most this length are left to insertion.
inline constexpr std::size_t short_run = 24;

/// Sorts `values` by the highest digit on which their keys differ, through `spare`, and adds the
/// bounds of the long runs of one digit to `waiting`, as offsets from `origin`.
template <class T, class Key>
void split_by_digit(T* values, std::size_t size, const T* origin, T* spare, Key key,
                    scratch<std::size_t>& waiting) {
  std::uint64_t differing = 0;
  bool is_sorted = true;
  for (std::size_t i = 1; i < size; ++i) {
    differing |= key(values[i - 1]) ^ key(values[i]);
    is_sorted &= key(values[i - 1]) <= key(values[i]);
  }
  if (is_sorted) {
    return;
  }
  constexpr std::size_t most_digits = 2048;
  const std::uint64_t last_digit = std::min(std::bit_ceil(size), most_digits) - 1;
  const int shift = std::max(std::countl_zero(last_digit) - std::countl_zero(differing), 0);
  std::array<std::size_t, most_digits> counts;
  std::size_t* const next = counts.data();
  std::memset(next, 0, (last_digit + 1) * sizeof *next);
  for (std::size_t i = 0; i < size; ++i) {
    ++next[key(values[i]) >> shift & last_digit];
  }
  for (std::size_t digit = 0, start = 0; digit <= last_digit; ++digit) {
    const std::size_t count = next[digit];
    if (count > short_run && shift != 0) {
      waiting.push_back(static_cast<std::size_t>(values - origin) + start);
      waiting.push_back(count);
    }
    next[digit] = start;
    start += count;
  }
  for (std::size_t i = 0; i < size; ++i) {
    spare[next[key(values[i]) >> shift & last_digit]++] = values[i];
  }
  std::memcpy(values, spare, size * sizeof(T));
}

/// Sorts plain values stably by a 64-bit `key`, in linear time.
template <class T, class Key>
void sort_by_word(T* values, std::size_t size, Key key) {
  if (size > short_run) {
    auto spare = scratch<T>::unset(size);
    scratch<std::size_t> waiting;
    split_by_digit(values, size, values, spare.data(), key, waiting);
    while (!waiting.empty()) {
      const std::size_t first = waiting[waiting.size() - 2];
      const std::size_t count = waiting.back();
      waiting.pop_back();
      waiting.pop_back();
      split_by_digit(values + first, count, values, spare.data(), key, waiting);
    }
  }
  for (std::size_t i = 1; i < size; ++i) {
    if (key(values[i]) < key(values[i - 1])) {
      const T moved = values[i];
      std::size_t place = i;
      for (; place != 0 && key(moved) < key(values[place - 1]); --place) {
        values[place] = values[place - 1];
      }
      values[place] = moved;
    }
  }
}

}  // namespace tracefold::detail
