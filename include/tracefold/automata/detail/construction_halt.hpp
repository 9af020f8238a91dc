#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <tracefold/automata/construction.hpp>
#include <tracefold/core/error.hpp>

namespace tracefold::detail {

/// The error that ends a construction at its `step`th step, if it has to end.
inline std::optional<error> construction_halt(const construction_options& options,
                                              std::string_view stage, std::size_t step,
                                              std::size_t states, std::size_t work = 0) {
  if (states > options.state_limit || work / 500 > options.state_limit) {
    return error{std::string(stage) + " needs more than the limit of " +
                 std::to_string(options.state_limit) + " states allows"};
  }
  if (!options.control.proceed_cheaply({stage, step})) {
    return error{std::string(stage) + " was cancelled"};
  }
  return std::nullopt;
}

}  // namespace tracefold::detail
