#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include <tracefold/io/read.hpp>

namespace test {

/// Reads some texts as the files of one log, named "1", "2" and so on.
inline tracefold::result<tracefold::io::stored_log> read_texts(
    const std::vector<std::string>& texts, const tracefold::io::read_options& options = {}) {
  tracefold::io::log_files files(options);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (const auto added = files.add(tracefold::io::open_text(texts[i], std::to_string(i + 1)));
        !added) {
      return added.error();
    }
  }
  return files.store();
}

/// The traces, as in "a b; a c", or else "refused:" and the options that would settle it.
inline std::string outcome_of(const tracefold::result<tracefold::io::stored_log>& log) {
  std::string text = log ? "" : "refused:";
  if (!log) {
    for (const std::string_view option : log.error().options) {
      text.append(" ").append(option);
    }
    return text;
  }
  for (std::size_t i = 0; i < log->traces.size(); ++i) {
    const char* before = i == 0 ? "" : "; ";
    for (const std::string& name : log->traces.log()[i]) {
      text.append(std::exchange(before, " ")).append(name);
    }
  }
  return text;
}

inline std::string outcome_of(const std::string& text,
                              const tracefold::io::read_options& options = {}) {
  return outcome_of(read_texts({text}, options));
}

/// A new folder, which is removed with all that it holds.
class scratch_folder {
 public:
  scratch_folder() { std::filesystem::create_directory(path_); }
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder() { std::filesystem::remove_all(path_); }

  [[nodiscard]] std::string operator/(const std::string& name) const {
    return (path_ / name).string();
  }

  /// Writes a file, and returns its path.
  [[nodiscard]] std::string write(const std::string& name, const std::string& content) const {
    std::ofstream(path_ / name, std::ios::binary) << content;
    return *this / name;
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("tracefold-" + std::to_string(std::random_device()()));
};

}  // namespace test
