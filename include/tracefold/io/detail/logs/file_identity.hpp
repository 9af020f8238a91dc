#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <tracefold/io/text.hpp>

namespace tracefold::io::detail {

/// Tells whether a file has been seen before, under any of its names.
class seen_files {
 public:
  /// An error if the file at `path` has been added before. The path `-` is standard input.
  result<> add(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    // Only files of one size and age are compared, so that thousands of files stay quick.
    auto& alike = by_stamp_[{fs::file_size(path, ignored), fs::last_write_time(path, ignored)}];
    for (const std::string& other : alike) {
      if (other == path || fs::equivalent(other, path, ignored)) {
        return fault(errc::invalid_input, "is given twice" +
                                              (other == path ? "" : ", also as " + quote(other)) +
                                              ", which would count its traces twice")
            .at(path);
      }
    }
    alike.push_back(path);
    return {};
  }

 private:
  std::map<std::pair<std::uintmax_t, std::filesystem::file_time_type>, std::vector<std::string>>
      by_stamp_;
};

}  // namespace tracefold::io::detail
