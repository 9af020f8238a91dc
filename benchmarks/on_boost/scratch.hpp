#pragma once

#include <cstring>
#include <type_traits>

#include <boost/container/vector.hpp>

#include <tracefold/detail/memory_source.hpp>

namespace tracefold::detail {

template <class T>
struct source_allocator {
  using value_type = T;
  using propagate_on_container_swap = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  memory_source memory;

  T* allocate(std::size_t count) { return static_cast<T*>(memory.allocate(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) { memory.deallocate(block, count * sizeof(T)); }
  bool operator==(const source_allocator& /*other*/) const { return true; }
};

/// `scratch` as a `boost::container::vector` over the same memory.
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

  static scratch unset(std::size_t count, const memory_source& memory = {}) {
    scratch made(memory);
    made.resize(count, boost::container::default_init);
    return made;
  }

  const memory_source& memory() const { return this->get_stored_allocator().memory; }
  T* begin() { return this->data(); }
  const T* begin() const { return this->data(); }
  T* end() { return begin() + this->size(); }
  const T* end() const { return begin() + this->size(); }
  void append(const T* first, const T* last) { this->insert(base::end(), first, last); }
};

}  // namespace tracefold::detail
