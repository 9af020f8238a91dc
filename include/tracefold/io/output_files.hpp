#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <tracefold/core/error.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io {

/// Writes several files so that each is either whole or as it was. `stage` writes a file beside
/// its destination, and `commit` renames them all. What is not committed is removed.
class output_files {
 public:
  output_files() = default;
  output_files(const output_files&) = delete;
  output_files& operator=(const output_files&) = delete;

  ~output_files() {
    for (const staged& file : staged_) {
      std::error_code ignored;
      std::filesystem::remove(file.draft, ignored);
    }
  }

  result<> stage(const std::string& path, std::string_view content) {
    namespace fs = std::filesystem;
    std::error_code problem;
    // Writing through a link must change its target, and not replace the link.
    const fs::path destination =
        fs::is_symlink(path, problem) ? fs::weakly_canonical(path, problem) : fs::path(path);
    const fs::file_status old = fs::status(destination, problem);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
      return unwritable(path, "it is not a regular file");
    }
    std::FILE* file = create_draft(destination);
    if (file == nullptr) {
      return unwritable(path, detail::system_cause());
    }
    if (fs::exists(old)) {
      fs::permissions(staged_.back().draft, old.permissions(), problem);
    }
    const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
    if (std::fclose(file) != 0 || !written) {
      return unwritable(path, detail::system_cause());
    }
    return {};
  }

  result<> commit() {
    for (; !staged_.empty(); staged_.pop_back()) {
      std::error_code problem;
      std::filesystem::rename(staged_.back().draft, staged_.back().destination, problem);
      if (problem) {
        return unwritable(staged_.back().destination.string(), problem.message());
      }
    }
    return {};
  }

 private:
  struct staged {
    std::filesystem::path draft;
    std::filesystem::path destination;
  };

  static error unwritable(const std::string& path, const std::string& reason) {
    return {"cannot be written: " + reason, path, 0, errc::io_failure};
  }

  std::FILE* create_draft(const std::filesystem::path& destination) {
    for (unsigned attempt = 0;; ++attempt) {
      const auto draft = destination.parent_path() / detail::concat(".tracefold-", attempt, ".tmp");
      std::FILE* file = std::fopen(draft.string().c_str(), "wbx");
      if (file != nullptr) {
        staged_.push_back({draft, destination});
      }
      if (file != nullptr || errno != EEXIST) {
        return file;
      }
    }
  }

  std::vector<staged> staged_;
};

}  // namespace tracefold::io
