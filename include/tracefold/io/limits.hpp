#pragma once

#include <cstddef>

// Input past one of these limits is refused at once.
namespace tracefold::io {

/// The longest event name, case id or field, in bytes.
inline constexpr std::size_t max_field_bytes = std::size_t{1} << 20U;

/// The largest model file, in bytes.
inline constexpr std::size_t max_model_bytes = std::size_t{1} << 31U;

/// The most states that a model file may declare.
inline constexpr std::size_t max_model_states = 100'000'000;

}  // namespace tracefold::io
