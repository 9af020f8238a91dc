#pragma once

#include <string>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/saved_model.hpp>

#include "options.hpp"

namespace cli {

/// Reads all inputs into `sink`, and tells what was read.
tracefold::io::read_summary read_inputs(const options& given, tracefold::io::batch_sink sink);

tracefold::io::saved_model load_model(const std::string& path);

/// Refuses outputs that could not be written, before any work is spent on them.
void vet_outputs(const options& given);

/// Writes every output, or none.
void save_outputs(const options& given, const tracefold::io::saved_model& model);

}  // namespace cli
