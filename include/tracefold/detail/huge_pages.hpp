#pragma once

#include <cstddef>
#include <memory>
#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace tracefold::detail {

inline constexpr std::size_t huge_page_bytes = std::size_t{1} << 21U;

/// Asks for huge pages for a large block. Tables that are read at random otherwise spend most of
/// their time in page faults and address translation.
inline void* allocate_block(std::size_t bytes) {
  if (bytes < huge_page_bytes) {
    return ::operator new(bytes);
  }
  void* block = ::operator new(bytes, std::align_val_t{huge_page_bytes});
#if defined(MADV_HUGEPAGE)
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

inline void free_block(void* block, std::size_t bytes) {
  if (bytes < huge_page_bytes) {
    ::operator delete(block);
  } else {
    ::operator delete(block, std::align_val_t{huge_page_bytes});
  }
}

template <class T>
inline constexpr bool fits_block = alignof(T) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__;

/// The allocator of such blocks.
template <class T>
struct huge_page_allocator {
  using value_type = T;

  huge_page_allocator() = default;
  template <class Other>
  huge_page_allocator(const huge_page_allocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    if constexpr (fits_block<T>) {
      return static_cast<T*>(allocate_block(bytes_of(count)));
    } else {
      return std::allocator<T>().allocate(count);
    }
  }

  void deallocate(T* block, std::size_t count) {
    if constexpr (fits_block<T>) {
      free_block(static_cast<void*>(block), bytes_of(count));
    } else {
      std::allocator<T>().deallocate(block, count);
    }
  }

  friend bool operator==(huge_page_allocator /*left*/, huge_page_allocator /*right*/) {
    return true;
  }

 private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an event may be a pointer
  static std::size_t bytes_of(std::size_t count) { return count * sizeof(T); }
};

}  // namespace tracefold::detail
