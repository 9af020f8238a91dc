#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include <tracefold/core/parallel.hpp>
#include <tracefold/io/lines.hpp>
#include <tracefold/io/sinks.hpp>

namespace tracefold::io {

/// A tail table, and what was read into it.
struct read_table {
  tail_table<std::string> table;
  read_summary summary{};

  void merge(read_table&& other) {
    if (summary.traces == 0) {
      table = std::move(other.table);
    } else {
      table.merge(other.table);
    }
    summary.merge(other.summary);
  }
};

namespace detail {

/// Cuts a file at line ends into up to `most` runs of about equal size.
inline std::vector<byte_range> split_at_lines(const std::string& path, std::size_t most) {
  constexpr std::uint64_t least_bytes = 1U << 20U;
  std::error_code not_regular;
  const std::uint64_t size = path == "-" ? 0 : std::filesystem::file_size(path, not_regular);
  const std::uint64_t parts = not_regular ? 1 : std::min<std::uint64_t>(most, size / least_bytes);
  std::vector<byte_range> runs(1);
  for (std::uint64_t part = 1; part < parts; ++part) {
    std::ifstream file(path, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(size / parts * part));
    file.ignore(static_cast<std::streamsize>(size / parts - 1), '\n').unget();
    if (file.get() == '\n') {
      runs.back().last = static_cast<std::uint64_t>(file.tellg());
      runs.push_back({runs.back().last});
    }
  }
  return runs;
}

inline std::uint64_t lines_before(const std::string& path, std::uint64_t offset) {
  auto input = open_file(path, {0, offset});
  if (!input || offset == 0) {
    return 0;
  }
  word_scanner words(*input);
  while (words.advance().value()) {
    words.scan([](std::string_view) { return true; }, [] { return true; });
  }
  // The scanner starts at 1, and ends the input with a line end of its own.
  return words.line() - 2;
}

inline result<> read_lines_part(const std::string& path, byte_range run, read_table& into,
                                const run_control& control) {
  auto input = open_file(path, run);
  if (!input) {
    return input.error();
  }
  collector out(sink_into(into.table), control);
  auto status = read_lines(*input, out);
  into.summary = std::move(out.summary());
  return status;
}

}  // namespace detail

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
