#pragma once

#include <memory>
#include <type_traits>

#include <boost/container/vector.hpp>

#include <tracefold/core/storage.hpp>
#include <tracefold/detail/huge_pages.hpp>

namespace tracefold::detail {

template <class T, class Allocator>
using rebind = typename std::allocator_traits<Allocator>::template rebind_alloc<T>;

/// Storage that outlives a call, and so belongs to the user's allocator.
template <class T, class Allocator>
using storage = boost::container::vector<T, rebind<T, Allocator>>;

}  // namespace tracefold::detail
