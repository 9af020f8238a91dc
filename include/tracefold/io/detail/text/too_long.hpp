#pragma once

#include <cstddef>

#include <tracefold/detail/require.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/limits.hpp>

namespace tracefold::io::detail {

/// The error for a `thing`, such as "a field", that has more than `limit` bytes.
inline error too_long(const char* thing, std::size_t limit = max_field_bytes) {
  return fault(errc::limit_exceeded,
               concat(thing, " is longer than the limit of ", limit, " bytes"));
}

/// The error for XML or JSON that is nested too deeply.
inline error too_deep() {
  return fault(errc::limit_exceeded,
               concat("the nesting is deeper than the limit of ", max_nesting));
}

}  // namespace tracefold::io::detail
