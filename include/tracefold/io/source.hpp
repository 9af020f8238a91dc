#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <tracefold/core/error.hpp>
#include <tracefold/io/detail/text/stream_reader.hpp>
#include <tracefold/io/detail/text/too_long.hpp>
#include <tracefold/io/limits.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io {

/// A named stream of bytes that is read once, with a look ahead for guessing its format.
class source {
 public:
  /// Fills the front of a buffer and tells how much. 0 means the end.
  using reader = std::function<result<std::size_t>(std::span<char>)>;

  /// `size` is 0 where it is not known beforehand.
  source(std::string name, reader read, std::uint64_t size = 0)
      : name_(std::move(name)), read_(std::move(read)), size_(size) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// An error in this source.
  [[nodiscard]] error fail(std::uint64_t line, std::string cause) const {
    return {std::move(cause), name_, line};
  }

  /// `problem`, placed at `line` of this source.
  [[nodiscard]] error fail(std::uint64_t line, const error& problem) const {
    return problem.at(name_, line);
  }

  result<std::size_t> read(std::span<char> buffer) {
    if (taken_ == ahead_.size()) {
      return fetch(buffer);
    }
    const std::size_t count = ahead_.copy(buffer.data(), buffer.size(), taken_);
    skip(count);
    return count;
  }

  /// The next `bytes` bytes, or all that are left, without taking them. Valid until the next call.
  result<std::string_view> peek(std::size_t bytes) {
    ahead_.erase(0, std::exchange(taken_, 0));
    while (ahead_.size() < bytes && !ended_) {
      const std::size_t size = ahead_.size();
      ahead_.resize(size + std::min(bytes - size, step));
      const auto count = fetch(std::span(ahead_).subspan(size));
      ahead_.resize(size + (count ? *count : 0));
      if (!count) {
        return count.error();
      }
    }
    return std::string_view(ahead_).substr(0, bytes);
  }

  /// Drops bytes that `peek` has shown.
  void skip(std::size_t bytes) { taken_ += bytes; }

  result<> skip_byte_order_mark() {
    const auto start = peek(3);
    if (!start) {
      return start.error();
    }
    skip(start->size() - detail::without_byte_order_mark(*start).size());
    return {};
  }

  /// The rest of the source, without a byte order mark, or an error if that is more than `limit`
  /// bytes. Valid as long as this source is.
  result<std::string_view> whole(std::size_t limit) {
    if (const auto skipped = skip_byte_order_mark(); !skipped) {
      return skipped.error();
    }
    error too_large = fail(0, detail::too_long("the file", limit));
    if (size_ > limit) {
      return too_large;
    }
    ahead_.reserve(static_cast<std::size_t>(size_) + step);
    auto text = peek(limit + 1);
    return text && text->size() > limit ? too_large : text;
  }

 private:
  static constexpr std::size_t step = 1U << 16U;

  result<std::size_t> fetch(std::span<char> buffer) {
    if (ended_) {
      return 0;
    }
    auto count = read_(buffer);
    if (!count) {
      return fail(count.error().line, count.error());
    }
    ended_ = *count == 0;
    return count;
  }

  std::string name_;
  reader read_;
  std::uint64_t size_;
  std::string ahead_;
  std::size_t taken_ = 0;

  bool ended_ = false;
};

/// A run of a file's bytes.
struct byte_range {
  std::uint64_t first = 0;
  std::uint64_t last = std::numeric_limits<std::uint64_t>::max();
};

/// A file, or part of one. The path `-` is standard input. Takes O(1).
inline result<source> open_file(const std::string& path, byte_range range = {}) {
  if (path == "-") {
    return source("standard input",
                  detail::stream_reader({std::shared_ptr<void>(), &std::cin}, range.last));
  }
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    return error{"is a folder, not a file", path, 0, errc::wrong_file};
  }
  auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
  if (!*file || (range.first != 0 && !file->seekg(static_cast<std::streamoff>(range.first)))) {
    return error{"cannot be opened: " + detail::system_cause(), path, 0, errc::io_failure};
  }
  std::error_code not_regular;
  const std::uint64_t size = std::filesystem::file_size(path, not_regular);
  return source(path, detail::stream_reader(std::move(file), range.last - range.first),
                not_regular ? 0 : std::min(size, range.last) - std::min(size, range.first));
}

/// Text in memory. Takes O(1).
inline source open_text(std::string text, std::string name = "text") {
  return {std::move(name),
          [text = std::move(text), at = std::size_t{0}](std::span<char> buffer) mutable {
            const std::size_t count = text.copy(buffer.data(), buffer.size(), at);
            at += count;
            return result<std::size_t>(count);
          }};
}

}  // namespace tracefold::io
