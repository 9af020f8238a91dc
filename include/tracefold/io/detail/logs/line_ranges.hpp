#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <tracefold/io/detail/text/word_scanner.hpp>
#include <tracefold/io/lines.hpp>
#include <tracefold/io/read_table.hpp>
#include <tracefold/io/sinks.hpp>

namespace tracefold::io::detail {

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

}  // namespace tracefold::io::detail
