#pragma once

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include <tracefold/io/file_content.hpp>
#include <tracefold/io/read.hpp>

namespace tracefold::io {

/// An error if the file at `path` seems to hold a log, which no output should replace. A file that
/// is absent, or of a kind that tracefold writes, passes. Takes O(1).
inline result<> check_replaceable(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    return {};
  }
  auto input = open_file(path);
  const auto head = input ? input->peek(guessing_bytes) : input.error();
  if (!head || content_of(*head) != file_content::other) {
    return {};
  }
  // One line of plain words is too little to tell from any other note.
  log_files trial;
  const auto log = trial.add(open_text(std::string(*head))) ? trial.store() : error{};
  const bool is_structured = log && log->summary.formats != std::vector<std::string>{"lines"};
  if (is_gzip(*head) || is_structured || detail::file_head(*head).rows.size() > 1) {
    return detail::fault(errc::wrong_file,
                         "seems to hold a log, and would be overwritten; choose another name, or "
                         "remove it first")
        .at(path);
  }
  return {};
}

}  // namespace tracefold::io
