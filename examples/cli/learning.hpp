#pragma once

#include <string>

#include <tracefold/io/saved_model.hpp>
#include <tracefold/io/stored_log.hpp>

#include "options.hpp"

namespace cli {

/// Refuses an option that `method` would ignore.
void refuse_ignored_options(const options& given, const std::string& method);

/// Runs the state-merging method that was asked for, and tells what it picked.
tracefold::io::saved_model learn_model(const tracefold::io::stored_log& log, const options& given);

}  // namespace cli
