#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/io/detail/core_helpers.hpp>
#include <tracefold/io/sinks.hpp>
#include <tracefold/traces/prefix_tree.hpp>
#include <tracefold/traces/sample.hpp>

namespace tracefold::io {

/// A log in memory, with where each trace came from.
struct stored_log {
  sample<std::string> traces;
  std::vector<trace_origin> origins;
  std::vector<std::string> files;
  read_summary summary;

  /// `problem`, placed where a trace starts.
  [[nodiscard]] error fail(std::size_t trace, const error& problem) const {
    return problem.at(files[origins[trace].file], origins[trace].line);
  }

  /// "line 7" for `trace`, with its file unless that is also the file of `beside`.
  [[nodiscard]] std::string line_of(std::size_t trace, std::size_t beside) const {
    const trace_origin& origin = origins[trace];
    return detail::concat("line ", origin.line,
                          origin.file == origins[beside].file ? "" : " of " + files[origin.file]);
  }

  /// An error that names the lines of both traces.
  [[nodiscard]] error explain(const contradiction& clash) const {
    return fail(clash.second, detail::fault(errc::contradiction,
                                            "this trace has the opposite label on " +
                                                line_of(clash.first, clash.second),
                                            {"keep_majority", "wrong_labels"}));
  }

  /// The same for `prefix_tree::first_bad_prefix`.
  [[nodiscard]] error explain_bad_prefix(const contradiction& clash) const {
    return fail(clash.first,
                detail::fault(errc::contradiction,
                              "this trace is negative, but the positive trace on " +
                                  line_of(clash.second, clash.first) + " starts with it",
                              {"prefix_closed", "wrong_labels"}));
  }
};

/// Keeps what a reader hands to its sink, for `finish` to return.
class stored_log_builder {
 public:
  /// The builder must outlive it.
  batch_sink sink() {
    return [this, into_log = sink_into(log_)](const trace_batch& batch) {
      origins_.insert(origins_.end(), batch.origins.begin(), batch.origins.end());
      files_.insert(files_.end(), batch.files.begin() + static_cast<std::ptrdiff_t>(files_.size()),
                    batch.files.end());
      return into_log(batch);
    };
  }

  stored_log finish(read_summary summary) && {
    std::vector<label> labels(origins_.size());
    std::ranges::transform(origins_, labels.begin(), &trace_origin::mark);
    return {{std::move(log_), labels}, std::move(origins_), std::move(files_), std::move(summary)};
  }

 private:
  trace_log<std::string> log_;
  std::vector<trace_origin> origins_;
  std::vector<std::string> files_;
};

}  // namespace tracefold::io
