#pragma once

#include <exception>
#include <string>
#include <string_view>

#include <tracefold/core/error.hpp>

namespace tool {

/// What to do about a member of one of the library's options structs, in the tool's words.
std::string advice_for(std::string_view option);

/// The message of `problem`, with the flags that would settle it.
std::string explain(const tracefold::error& problem);

/// The same for any exception.
std::string explain(const std::exception& problem);

}  // namespace tool
