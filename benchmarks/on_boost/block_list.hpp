#pragma once

#include <boost/container/deque.hpp>

namespace tracefold::detail {

template <class T>
using block_list = boost::container::deque<
    T, void, boost::container::deque_options_t<boost::container::block_size<(1U << 14U)>>>;

}  // namespace tracefold::detail
