#pragma once

#include <tracefold/io/live_checker.hpp>
#include <tracefold/io/saved_model.hpp>

#include "common/options.hpp"

namespace tool {

/// Checks the one input as its bytes arrive, until it ends. Standard output is flushed after each
/// verdict.
void check_live(const options& given, const tracefold::io::saved_model& model,
                const tracefold::io::live_checker::reporter& report);

}  // namespace tool
