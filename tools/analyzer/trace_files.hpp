#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "events.hpp"

namespace protocols {

/// What one path of one function does with one handle.
struct handle_trace {
  std::string kind;
  std::string function;  ///< As "name (file:line)".
  origin start = origin::borrowed;
  std::vector<std::pair<std::string, signs>> calls;  ///< Each event, with the signs of its result.
  bool is_complete = false;  ///< Otherwise the handle escaped, or the path was cut short.

  friend auto operator<=>(const handle_trace&, const handle_trace&) = default;
};

/// Writes a trace a line, as JSON. Such files merge by being read together, or joined.
void write_traces(const std::filesystem::path& file, const std::set<handle_trace>& traces);

/// The distinct traces of all files in `folder`. It throws if one is damaged.
std::set<handle_trace> read_traces(const std::filesystem::path& folder);

/// Writes a file whole or not at all. It throws if that fails.
void write_file(const std::filesystem::path& file, const std::string& content);

}  // namespace protocols
