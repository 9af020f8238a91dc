#pragma once

#include <string>

#include <tracefold/io/read.hpp>
#include <tracefold/io/saved_model.hpp>

#include "common/options.hpp"

namespace tool {

/// Opens the inputs, or other `paths` with the same reading options.
tracefold::io::log_files open_inputs(const options& given,
                                     const std::vector<std::string>& paths = {});

/// The positive traces, of which there must be some.
tracefold::trace_log<std::string> positives_of(const tracefold::io::stored_log& log);

struct positive_log {
  tracefold::trace_log<std::string> traces;
  tracefold::io::read_summary summary;
};

/// Reads the inputs' positive traces, and tells what was read.
positive_log read_positives(const options& given);

/// `model`, or only its `--member`. Where `is_optional`, a single model may ignore that.
tracefold::io::saved_model chosen_member(const options& given, tracefold::io::saved_model model,
                                         bool is_optional = false);

/// Loads a model, or only its `--member`.
tracefold::io::saved_model load_model(const options& given, const std::string& path);

/// The one automaton of a model's language. For an ensemble that is the product of its vote.
tracefold::nfa<std::string> single_automaton(const tracefold::io::saved_model& model);

/// Refuses, with near names, an `option` whose event is not among `events`.
void require_event(std::string_view option, const std::string& name,
                   const tracefold::alphabet<std::string>& events);

/// The reading options, complete.
tracefold::io::read_options reading_options(const options& given);

/// `given`, set to name new events as those of a saved model or table were named.
options with_naming(options given, tracefold::io::event_naming naming);

/// `given`, with the settings of its `--like` model in place of that option.
options with_settings_of_model(options given);

/// `given`, set to read logs as the log of `model` was read.
options reading_like(options given, const tracefold::io::saved_model& model);

/// `given`, set to read the wait before each event too.
options with_waits(options given);

/// Opens a file, and expands it if it is gzip data.
tracefold::io::source open_expanded(const std::string& path);

/// Refuses a `--positive` if the number of positive traces is 0.
void require_positive_label(const options& given, std::uint64_t positives);

}  // namespace tool
