#pragma once

#include <optional>

#include "common/options.hpp"

namespace tool {

/// The options, or the exit status if the command line has already been answered.
struct parsed_arguments {
  options given;
  std::optional<answer> done;
};

parsed_arguments parse_arguments(int count, char** arguments);

}  // namespace tool
