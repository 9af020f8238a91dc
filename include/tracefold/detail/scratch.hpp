#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include <tracefold/detail/huge_pages.hpp>
#include <tracefold/detail/memory_source.hpp>

namespace tracefold::detail {

/// An algorithm's own working array of plain values, on huge pages where it is large. It has what
/// the kernels use of `std::vector`, which takes a hundred functions to compile for each type.
template <class T>
class scratch {
 public:
  scratch() = default;
  explicit scratch(memory_source memory, std::size_t count = 0) : memory_(std::move(memory)) {
    resize(count);
  }
  explicit scratch(std::size_t count) { resize(count); }
  scratch(std::size_t count, const T& value) { resize(count, value); }
  scratch(const T* first, const T* last) { append(first, last); }
  scratch(const scratch& other) : memory_(other.memory_) { append(other.begin(), other.end()); }
  scratch(scratch&& other) noexcept { swap(other); }
  ~scratch() { memory_.deallocate(first_, room() * sizeof(T)); }

  scratch& operator=(const scratch& other) {
    if (this != &other) {
      clear();
      append(other.begin(), other.end());
    }
    return *this;
  }
  scratch& operator=(scratch&& other) noexcept {
    scratch(std::move(other)).swap(*this);
    return *this;
  }

  /// Values that are written before they are read. Pages that stay untouched are free.
  static scratch unset(std::size_t count, const memory_source& memory = {}) {
    scratch made(memory);
    made.extend(count);
    return made;
  }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(last_ - first_); }
  [[nodiscard]] const memory_source& memory() const { return memory_; }
  [[nodiscard]] bool empty() const { return first_ == last_; }
  [[nodiscard]] T* data() { return first_; }
  [[nodiscard]] const T* data() const { return first_; }
  [[nodiscard]] T* begin() { return first_; }
  [[nodiscard]] const T* begin() const { return first_; }
  [[nodiscard]] T* end() { return last_; }
  [[nodiscard]] const T* end() const { return last_; }
  [[nodiscard]] T& operator[](std::size_t i) { return first_[i]; }
  [[nodiscard]] const T& operator[](std::size_t i) const { return first_[i]; }
  [[nodiscard]] T& back() { return last_[-1]; }
  [[nodiscard]] const T& back() const { return last_[-1]; }

  void clear() { last_ = first_; }
  void pop_back() { --last_; }
  void push_back(T value) { ::new (extend(1)) T(value); }

  /// The values must not be this array's own.
  void append(const T* first, const T* last) {
    if (const auto count = static_cast<std::size_t>(last - first); count != 0) {
      std::memcpy(extend(count), first, count * sizeof(T));
    }
  }

  void resize(std::size_t count, T value = T()) {
    if (count <= size()) {
      last_ = first_ + count;
      return;
    }
    T* at = extend(count - size());
    for (T* const last = last_; at != last; ++at) {
      ::new (at) T(value);
    }
  }

  void reserve(std::size_t count) {
    if (count > room()) {
      move_to(count);
    }
  }

  void swap(scratch& other) noexcept {
    std::swap(first_, other.first_);
    std::swap(last_, other.last_);
    std::swap(limit_, other.limit_);
    memory_.swap(other.memory_);
  }

 private:
  [[nodiscard]] std::size_t room() const { return static_cast<std::size_t>(limit_ - first_); }

  /// Adds values that are not yet set, and returns the first.
  T* extend(std::size_t count) {
    if (count > static_cast<std::size_t>(limit_ - last_)) [[unlikely]] {
      move_to(size() + (count > size() ? count : size()));
    }
    last_ += count;
    return last_ - count;
  }

  [[gnu::noinline]] void move_to(std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T> && fits_block<T>);
    scratch larger(memory_);
    larger.first_ = static_cast<T*>(memory_.allocate(count * sizeof(T)));
    larger.last_ = larger.first_ + size();
    larger.limit_ = larger.first_ + count;
    if (!empty()) {
      std::memcpy(larger.first_, first_, size() * sizeof(T));
    }
    swap(larger);
  }

  T* first_ = nullptr;
  T* last_ = nullptr;
  T* limit_ = nullptr;
  memory_source memory_;
};

}  // namespace tracefold::detail
