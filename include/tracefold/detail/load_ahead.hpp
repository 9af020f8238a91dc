#pragma once

namespace tracefold::detail {

/// Starts loading memory ahead of its use.
inline void load_ahead([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace tracefold::detail
