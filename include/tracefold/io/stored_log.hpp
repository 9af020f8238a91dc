#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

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

  /// An error that names the lines of both traces.
  [[nodiscard]] error explain(const contradiction& clash) const {
    const trace_origin& first = origins[clash.first];
    const trace_origin& second = origins[clash.second];
    return {detail::concat("this trace has the opposite label on line ", first.line,
                           first.file == second.file ? "" : " of " + files[first.file]),
            files[second.file],
            second.line,
            errc::contradiction,
            {"keep_majority"}};
  }

  /// The same for `prefix_tree::first_bad_prefix`.
  [[nodiscard]] error explain_bad_prefix(const contradiction& clash) const {
    const trace_origin& bad = origins[clash.first];
    const trace_origin& good = origins[clash.second];
    return {
        detail::concat("this trace is negative, but the positive trace on line ", good.line,
                       good.file == bad.file ? "" : " of " + files[good.file], " starts with it"),
        files[bad.file],
        bad.line,
        errc::contradiction,
        {"prefix_closed"}};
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
