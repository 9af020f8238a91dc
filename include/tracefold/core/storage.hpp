#pragma once

#include <cstddef>
#include <memory>

#include <boost/container/vector.hpp>

namespace tracefold {

/// Containers rebind their allocator, so its value type does not matter.
using default_allocator = std::allocator<std::byte>;

namespace detail {

template <class T, class Allocator>
using rebind = typename std::allocator_traits<Allocator>::template rebind_alloc<T>;

/// Storage that outlives a call, and so belongs to the user's allocator.
template <class T, class Allocator>
using storage = boost::container::vector<T, rebind<T, Allocator>>;

}  // namespace detail
}  // namespace tracefold
