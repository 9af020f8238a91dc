#pragma once

#include <cstddef>

namespace tracefold {

/// Two equal traces with opposite labels, by their places in the sample.
struct contradiction {
  std::size_t first;
  std::size_t second;
};

}  // namespace tracefold
