#pragma once

#include <cstddef>

#include <boost/container/vector.hpp>

#include <tracefold/detail/memory_source.hpp>

namespace tracefold::detail {

/// Takes memory from a `memory_source`, which moves along with the array that has it.
template <class T>
struct source_allocator {
  using value_type = T;
  using propagate_on_container_swap = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;

  memory_source memory;

  T* allocate(std::size_t count) {
    static_assert(fits_block<T>);
    return static_cast<T*>(memory.allocate(count * sizeof(T)));
  }
  void deallocate(T* block, std::size_t count) { memory.deallocate(block, count * sizeof(T)); }

  friend bool operator==(const source_allocator&, const source_allocator&) = default;
};

/// An algorithm's working array: Boost's vector over a `memory_source`. Its iterators are pointers,
/// because Boost's own do not let it convert to a `std::span`.
template <class T>
class scratch : public boost::container::vector<T, source_allocator<T>> {
  using base = boost::container::vector<T, source_allocator<T>>;

 public:
  scratch() = default;
  explicit scratch(const memory_source& memory, std::size_t count = 0)
      : base(count, source_allocator<T>{memory}) {}
  explicit scratch(std::size_t count) : base(count) {}
  scratch(std::size_t count, const T& value) : base(count, value) {}
  scratch(const T* first, const T* last) : base(first, last) {}

  /// Values that are written before they are read. Pages that stay untouched cost nothing.
  static scratch unset(std::size_t count, const memory_source& memory = {}) {
    scratch made(memory);
    made.resize(count, boost::container::default_init);
    return made;
  }

  [[nodiscard]] const memory_source& memory() const { return this->get_stored_allocator().memory; }
  [[nodiscard]] T* begin() { return this->data(); }
  [[nodiscard]] const T* begin() const { return this->data(); }
  [[nodiscard]] T* end() { return begin() + this->size(); }
  [[nodiscard]] const T* end() const { return begin() + this->size(); }

  /// The values must not be this array's own.
  void append(const T* first, const T* last) { this->insert(base::end(), first, last); }
};

}  // namespace tracefold::detail
