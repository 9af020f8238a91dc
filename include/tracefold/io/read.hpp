#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include <tracefold/io/lines.hpp>
#include <tracefold/io/parallel_lines.hpp>

namespace tracefold::io {

struct read_options {
  std::size_t threads = 1;
  run_control control{};
};

namespace detail {

inline error no_traces(const std::string& name) { return {"holds no traces", name}; }

}  // namespace detail

/// Reads files as one log. A file that holds no trace is an error.
inline result<read_summary> read_traces(std::span<const std::string> paths, batch_sink sink,
                                        const read_options& options = {}) {
  collector out(std::move(sink), options.control);
  for (const std::string& path : paths) {
    auto input = open_file(path);
    if (!input) {
      return input.error();
    }
    const auto before = out.summary().traces;
    if (auto status = read_lines(*input, out); !status) {
      return status.error();
    }
    if (out.summary().traces == before) {
      return detail::no_traces(input->name());
    }
  }
  return std::move(out.summary());
}

/// Reads files into one tail table, without storing the log.
inline result<read_table> read_tail_table(std::span<const std::string> paths,
                                          const horizons<std::string>& policy,
                                          const read_options& options = {}) {
  read_table all{tail_table<std::string>(policy)};
  for (const std::string& path : paths) {
    auto part = read_lines_table(path, policy, options.threads, options.control);
    if (!part) {
      return part.error();
    }
    if (part->summary.traces == 0) {
      return detail::no_traces(path);
    }
    all.merge(std::move(*part));
  }
  return all;
}

}  // namespace tracefold::io
