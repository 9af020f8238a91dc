#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace tracefold::detail {

/// Asks for huge pages for large blocks. Tables that are read at random otherwise spend most of
/// their time in page faults and address translation.
template <class T>
struct huge_page_allocator {
  using value_type = T;
  static constexpr std::size_t page = std::size_t{1} << 21U;

  huge_page_allocator() = default;
  template <class Other>
  huge_page_allocator(const huge_page_allocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    if (count * sizeof(T) < page) {
      return std::allocator<T>().allocate(count);
    }
    void* block = ::operator new(count * sizeof(T), std::align_val_t{page});
#if defined(MADV_HUGEPAGE)
    madvise(block, count * sizeof(T), MADV_HUGEPAGE);
#endif
    return static_cast<T*>(block);
  }

  void deallocate(T* block, std::size_t count) {
    if (count * sizeof(T) < page) {
      std::allocator<T>().deallocate(block, count);
    } else {
      ::operator delete(block, std::align_val_t{page});
    }
  }

  friend bool operator==(huge_page_allocator /*left*/, huge_page_allocator /*right*/) {
    return true;
  }
};

/// An algorithm's own working array, where it can be large.
template <class T>
using scratch = std::vector<T, huge_page_allocator<T>>;

}  // namespace tracefold::detail
