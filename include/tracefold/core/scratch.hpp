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

  // It stands in for the default allocator.
  huge_page_allocator(std::allocator<std::byte> /*usual*/) {}
  explicit operator std::allocator<std::byte>() const { return {}; }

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

/// Room for plain values that are written before they are read. Pages that stay untouched are free.
template <class T>
struct raw_block {
  explicit raw_block(std::size_t count)
      : size(count), data(huge_page_allocator<T>().allocate(count)) {}
  raw_block(const raw_block&) = delete;
  raw_block& operator=(const raw_block&) = delete;
  ~raw_block() { huge_page_allocator<T>().deallocate(data, size); }

  std::size_t size;
  T* data;
};

}  // namespace tracefold::detail
