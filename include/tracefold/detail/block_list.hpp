#pragma once

#include <cstddef>
#include <vector>

#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// A list that copies only its first block as it grows, so its peak memory is about its size.
/// Indexing it takes a shift and a mask, where a deque's took a fifth of the time of reading CSV.
template <class T>
class block_list {
 public:
  void push_back(const T& value) {
    if (size_++ % block_size == 0) {
      blocks_.emplace_back().reserve(size_ == 1 ? 0 : block_size);
    }
    blocks_.back().push_back(value);
  }

  /// `count` must not be below the size.
  void resize(std::size_t count, const T& value) {
    while (size_ < count) {
      push_back(value);
    }
  }

  [[nodiscard]] T& operator[](std::size_t i) { return blocks_[i / block_size][i % block_size]; }
  [[nodiscard]] const T& operator[](std::size_t i) const {
    return blocks_[i / block_size][i % block_size];
  }

  [[nodiscard]] T& back() { return blocks_.back().back(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

 private:
  static constexpr std::size_t block_size = std::size_t{1} << 17U;

  std::vector<scratch<T>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace tracefold::detail
