#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/core/parallel.hpp>
#include <tracefold/detail/parallel_for.hpp>
#include <tracefold/io/detail/logs/line_ranges.hpp>
#include <tracefold/io/lines.hpp>
#include <tracefold/io/sinks.hpp>

namespace tracefold::io {

/// Reads a file in the `lines` format into a table. Each thread takes a run of whole lines into a
/// table of its own, and the tables are merged, so the thread count does not change the result.
/// Linear.
inline result<read_table> read_lines_table(const std::string& path,
                                           const horizons<std::string>& policy,
                                           std::size_t threads = 1,
                                           const run_control& control = {}) {
  const auto runs = detail::split_at_lines(path, detail::thread_count(threads));
  std::vector<read_table> parts(runs.size(), {tail_table<std::string>(policy)});
  std::vector<result<>> outcomes(runs.size());
  run_control leading{control.stop};
  if (control.on_progress) {
    leading.on_progress = [&](const progress& now) {
      control.on_progress({now.stage, now.done * runs.size()});
    };
  }
  detail::parallel_for(runs.size(), runs.size(), [&](std::size_t i) {
    outcomes[i] = detail::read_lines_part(path, runs[i], parts[i],
                                          i == 0 ? leading : run_control{control.stop});
  });
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (!outcomes[i]) {
      error problem = outcomes[i].error();
      // A part counts lines from its own start.
      problem.line += problem.line == 0 ? 0 : detail::lines_before(path, runs[i].first);
      return problem;
    }
    if (i != 0) {
      parts[0].merge(std::move(parts[i]));
    }
  }
  return std::move(parts[0]);
}

}  // namespace tracefold::io
