#pragma once

#include <string>

#include <tracefold/io/read.hpp>
#include <tracefold/io/saved_model.hpp>

#include "options.hpp"

namespace cli {

/// Opens the inputs, or other `paths` with the same reading options.
tracefold::io::log_files open_inputs(const options& given,
                                     const std::vector<std::string>& paths = {});

/// The positive traces, of which there must be some.
tracefold::trace_log<std::string> positives_of(const tracefold::io::stored_log& log);

/// Loads a model, or only its `--member`.
tracefold::io::saved_model load_model(const options& given, const std::string& path);

/// The one automaton of a model's language. For an ensemble that is the product of its vote.
tracefold::nfa<std::string> single_automaton(const tracefold::io::saved_model& model);

/// Refuses, with near names, an `option` whose event is not among `events`.
void require_event(std::string_view option, const std::string& name,
                   const tracefold::alphabet<std::string>& events);

/// Refuses outputs that could not be written, before any work is spent on them.
void vet_outputs(const options& given);

/// Writes every output, or none.
void save_outputs(const options& given, const tracefold::io::saved_model& model);

}  // namespace cli
