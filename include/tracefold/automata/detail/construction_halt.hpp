#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <tracefold/automata/construction.hpp>
#include <tracefold/core/error.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold::detail {

/// The error that ends a construction at its `step`th step, if it has to end.
inline std::optional<error> construction_halt(const construction_options& options,
                                              std::string_view stage, std::size_t step,
                                              std::size_t states, std::size_t work = 0) {
  if (states > options.state_limit || work / 500 > options.state_limit) {
    return fault(errc::limit_exceeded,
                 std::string(stage) + " needs more states or work than the limit of " +
                     std::to_string(options.state_limit) + " states allows",
                 {"state_limit"});
  }
  if (!options.control.proceed_cheaply({stage, step})) {
    return cancelled(stage);
  }
  return std::nullopt;
}

}  // namespace tracefold::detail
