#pragma once

#include <cstddef>
#include <string>

#include <tracefold/io/limits.hpp>

namespace tracefold::io::detail {

inline std::string too_long(const char* thing, std::size_t limit = max_field_bytes) {
  return thing + (" is longer than the limit of " + std::to_string(limit)) + " bytes";
}

}  // namespace tracefold::io::detail
