#pragma once

#include <cstddef>

#include <tracefold/detail/huge_pages.hpp>

namespace tracefold {

/// Takes memory from `operator new`, and on Linux asks for huge pages for blocks of 2 MiB or more.
/// Pass `std::allocator<std::byte>` to do without those. Containers rebind any allocator, so its
/// value type does not matter.
using default_allocator = detail::huge_page_allocator<std::byte>;

}  // namespace tracefold
