#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>

namespace tracefold::detail {

/// Groups items by a small key, stably and in linear time. Call `count` with each item's key, then
/// `start_placing`, and then `place` with the same keys in the same order.
class counting_sort {
 public:
  /// `starts` holds a zero for each key, and two more. In the end, the group of key i begins at
  /// `starts[i]` and ends before `starts[i + 1]`, and the last value is spare.
  explicit counting_sort(std::span<std::uint32_t> starts) : starts_(starts) {}

  // Counting two places ahead leaves each start in its own place once the items are dealt out.
  void count(std::size_t key) const { ++starts_[key + 2]; }
  void start_placing() const { std::partial_sum(starts_.begin(), starts_.end(), starts_.begin()); }
  /// The place of the next item with this key.
  [[nodiscard]] std::uint32_t place(std::size_t key) const { return starts_[key + 1]++; }

 private:
  std::span<std::uint32_t> starts_;
};

}  // namespace tracefold::detail
