#pragma once

#include <string>

#include <tracefold/infer/log_digest.hpp>
#include <tracefold/infer/rank_log.hpp>
#include <tracefold/io/saved_model.hpp>

#include "options.hpp"

namespace tool {

/// The default model of positive traces, and what to say about it.
struct default_model {
  tracefold::io::saved_model saved;
  std::string options;  ///< Those that give the same automaton.
  std::string reason;   ///< A sentence.
};

default_model infer_default(const tracefold::log_digest<std::string>& digest, const options& given);

/// `--method predictive`.
tracefold::io::saved_model infer_predictive(const tracefold::variants<std::string>& traces,
                                            const options& given);

/// Ranks a log against itself.
tracefold::log_ranking<std::string> rank_itself(const tracefold::timed_log<std::string>& log,
                                                const options& given);

}  // namespace tool
