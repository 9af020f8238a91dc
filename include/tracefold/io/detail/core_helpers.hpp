#pragma once

#include <tracefold/detail/require.hpp>

namespace tracefold::io::detail {

// Inside `io`, the name `detail` means this namespace, so it also offers the core's helpers.
using namespace tracefold::detail;

}  // namespace tracefold::io::detail
