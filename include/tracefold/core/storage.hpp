#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

#include <boost/container/vector.hpp>

#include <tracefold/core/huge_pages.hpp>

namespace tracefold {

/// Containers rebind their allocator, so its value type does not matter.
using default_allocator = std::allocator<std::byte>;

namespace detail {

template <class T, class Allocator>
using rebind =
    std::conditional_t<std::is_same_v<Allocator, default_allocator>, huge_page_allocator<T>,
                       typename std::allocator_traits<Allocator>::template rebind_alloc<T>>;

/// Storage that outlives a call, and so belongs to the user's allocator.
template <class T, class Allocator>
using storage = boost::container::vector<T, rebind<T, Allocator>>;

}  // namespace detail
}  // namespace tracefold
