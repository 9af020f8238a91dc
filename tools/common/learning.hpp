#pragma once

#include <string>
#include <vector>

#include <tracefold/ensemble/learn_options.hpp>
#include <tracefold/io/saved_model.hpp>
#include <tracefold/io/stored_log.hpp>

#include "common/options.hpp"

namespace tool {

/// The options of `learn` that the command line asks for.
tracefold::learn_options learn_options_of(const options& given);

/// Refuses an option that `method` would ignore.
void refuse_ignored_options(const options& given, const std::string& method);

/// A model from labelled traces, and what it says of their labels.
struct learnt_model {
  tracefold::io::saved_model saved;
  std::vector<tracefold::suspect> suspects;
  bool learnt_nothing;
};

/// Runs the state-merging method that was asked for, and tells what it picked.
learnt_model learn_model(const tracefold::io::stored_log& log, const options& given);

}  // namespace tool
