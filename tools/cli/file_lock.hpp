#pragma once

#include <filesystem>
#include <string>
#include <tuple>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tool {

/// Makes runs that update one file take turns. It waits for the lock, and holds it while it lives.
class file_lock {
 public:
  /// A file that does not exist has nothing to lose, and is not locked.
  explicit file_lock(const std::string& path) {
    // An update replaces the file, so a lock that was waited for may be on one that is gone.
    while ((descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC)) != -1 &&
           flock(descriptor_, LOCK_EX) == 0) {
      struct stat locked{};
      struct stat current{};
      if (fstat(descriptor_, &locked) != 0 || stat(path.c_str(), &current) != 0 ||
          locked.st_ino == current.st_ino) {
        return;
      }
      close(descriptor_);
    }
  }
  file_lock(const file_lock&) = delete;
  file_lock& operator=(const file_lock&) = delete;
  ~file_lock() { close(descriptor_); }

  /// A value that changes whenever the file at `path` is replaced.
  static std::tuple<ino_t, off_t, std::filesystem::file_time_type> version_of(
      const std::string& path) {
    struct stat now{};
    stat(path.c_str(), &now);
    std::error_code absent;
    return {now.st_ino, now.st_size, std::filesystem::last_write_time(path, absent)};
  }

 private:
  int descriptor_ = -1;
};

}  // namespace tool
