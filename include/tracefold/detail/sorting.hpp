#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

namespace tracefold::detail {

/// Sorts and drops repeats.
template <class Vector>
void make_set(Vector& values) {
  if (!std::is_sorted(values.begin(), values.end())) {
    std::sort(values.begin(), values.end());
  }
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Sorts stably, from the highest `key`, and works each key out once. (`std::stable_sort` in
/// libstdc++ 12 also draws a deprecation warning from Clang, which would reach our users.)
template <class T, class Key>
void sort_falling(std::vector<T>& values, Key key) {
  std::vector<std::pair<std::decay_t<std::invoke_result_t<Key, const T&>>, std::size_t>> order;
  order.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    order.emplace_back(std::invoke(key, values[i]), values.size() - i);
  }
  std::sort(order.begin(), order.end(), std::greater{});
  std::vector<T> sorted;
  sorted.reserve(values.size());
  for (const auto& [value, from_end] : order) {
    sorted.push_back(std::move(values[values.size() - from_end]));
  }
  values = std::move(sorted);
}

}  // namespace tracefold::detail
