#pragma once

#include <string>

#include <tracefold/ensemble/learn_options.hpp>
#include <tracefold/io/saved_model.hpp>
#include <tracefold/io/stored_log.hpp>

#include "common/options.hpp"

namespace tool {

/// The options of `learn` that the command line asks for.
tracefold::learn_options learn_options_of(const options& given);

/// Refuses an option that `method` would ignore.
void refuse_ignored_options(const options& given, const std::string& method);

/// Runs the state-merging method that was asked for, and tells what it picked.
tracefold::io::saved_model learn_model(const tracefold::io::stored_log& log, const options& given);

}  // namespace tool
