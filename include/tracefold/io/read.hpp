#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/io/competition.hpp>
#include <tracefold/io/format.hpp>
#include <tracefold/io/lines.hpp>
#include <tracefold/io/parallel_lines.hpp>
#include <tracefold/io/stored_log.hpp>

namespace tracefold::io {

struct read_options {
  /// Guessed from each file's content if it is not given.
  std::optional<log_format> format{};
  std::size_t threads = 1;
  run_control control{};
};

/// Files that make one log. Each way of reading them may be used once, since one may be a pipe.
/// A file that holds no trace is an error.
class log_files {
 public:
  explicit log_files(read_options options = {}) : options_(std::move(options)) {}

  /// Finds the format of a file. The path `-` is standard input.
  result<> add(const std::string& path) {
    auto input = open_file(path);
    if (!input) {
      return input.error();
    }
    auto added = add(std::move(*input));
    // A file that can be opened again is closed, so that there may be any number of them.
    if (std::error_code ignored;
        added && path != "-" && std::filesystem::is_regular_file(path, ignored)) {
      files_.back().kept.reset();
    }
    return added;
  }

  result<> add(source input) {
    const auto head = input.peek(guessing_bytes);
    if (!head) {
      return head.error();
    }
    const auto format = options_.format ? *options_.format : guess_format(*head);
    if (!format) {
      return input.fail(format.error().line, format.error().cause);
    }
    std::string name = input.name();
    files_.push_back({std::move(name), *format, std::move(input)});
    return {};
  }

  /// Whether any trace could be negative or unlabelled. In the other formats all are positive.
  [[nodiscard]] bool has_labels() const {
    return std::ranges::any_of(files_, [](const entry& file) {
      return file.format == log_format::abbadingo || file.format == log_format::stamina;
    });
  }

  /// Hands the traces to `sink` as they are read.
  result<read_summary> stream(batch_sink sink) { return stream(files_, std::move(sink)); }

  /// Keeps the traces, with their labels and origins.
  result<stored_log> store() {
    stored_log_builder builder;
    auto summary = stream(builder.sink());
    if (!summary) {
      return summary.error();
    }
    return std::move(builder).finish(std::move(*summary));
  }

  /// Counts the traces' tails without storing them. Labels are ignored.
  result<read_table> count_tails(const horizons<std::string>& policy) {
    read_table all{tail_table<std::string>(policy)};
    for (entry& file : files_) {
      auto part = count_tails(file, policy);
      if (!part) {
        return part.error();
      }
      if (part->summary.traces == 0) {
        return no_traces(file);
      }
      all.merge(std::move(*part));
    }
    return all;
  }

 private:
  struct entry {
    std::string name;
    log_format format;
    std::optional<source> kept;
  };

  static error no_traces(const entry& file) { return {"holds no traces", file.name}; }

  result<> read(source& input, log_format format, collector& out) const {
    switch (format) {
      case log_format::abbadingo:
        return read_abbadingo(input, out);
      case log_format::stamina:
        return read_stamina(input, out);
      case log_format::pautomac:
        return read_pautomac(input, out);
      default:
        return read_lines(input, out);
    }
  }

  result<read_summary> stream(std::span<entry> files, batch_sink sink) const {
    collector out(std::move(sink), options_.control);
    for (entry& file : files) {
      auto input = file.kept ? result<source>(std::move(*file.kept)) : open_file(file.name);
      if (!input) {
        return input.error();
      }
      const auto before = out.summary().traces;
      if (auto status = read(*input, file.format, out); !status) {
        return status.error();
      }
      if (out.summary().traces == before) {
        return no_traces(file);
      }
    }
    return std::move(out.summary());
  }

  result<read_table> count_tails(entry& file, const horizons<std::string>& policy) const {
    if (file.format == log_format::lines && !file.kept) {
      return read_lines_table(file.name, policy, options_.threads, options_.control);
    }
    read_table part{tail_table<std::string>(policy)};
    auto summary = stream(std::span(&file, 1), sink_into(part.table));
    if (!summary) {
      return summary.error();
    }
    part.summary = std::move(*summary);
    return part;
  }

  read_options options_;
  std::vector<entry> files_;
};

/// Opens each of `paths`, and finds its format.
inline result<log_files> open_logs(std::span<const std::string> paths, read_options options = {}) {
  log_files files(std::move(options));
  for (const std::string& path : paths) {
    if (const auto added = files.add(path); !added) {
      return added.error();
    }
  }
  return files;
}

}  // namespace tracefold::io
