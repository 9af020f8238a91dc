#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <zlib.h>

#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/limits.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io::detail {

class inflater {
 public:
  explicit inflater(source packed)
      : packed_(std::move(packed)), ready_(inflateInit2(&stream_, 16 + MAX_WBITS) == Z_OK) {}
  inflater(const inflater&) = delete;
  inflater& operator=(const inflater&) = delete;
  ~inflater() { inflateEnd(&stream_); }

  result<std::size_t> read(std::span<char> buffer) {
    const auto room = static_cast<uInt>(std::min<std::size_t>(buffer.size(), 1U << 30U));
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = room;
    while (stream_.avail_out == room) {
      if (stream_.avail_in == 0) {
        const auto count = packed_.read(input_);
        if (!count || (*count == 0 && between_members_)) {
          return count;
        }
        stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
        stream_.avail_in = static_cast<uInt>(*count);
        consumed_ += *count;
      }
      if (between_members_ && skip_padding()) {
        continue;
      }
      const int status = ready_ ? inflate(&stream_, Z_NO_FLUSH) : Z_MEM_ERROR;
      between_members_ = status == Z_STREAM_END;
      if (between_members_) {
        inflateReset(&stream_);
      } else if (status != Z_OK) {
        return error{status == Z_BUF_ERROR ? "the gzip data is cut short"
                                           : "the gzip data is damaged"};
      }
    }
    produced_ += room - stream_.avail_out;
    if (is_too_large()) {
      return fault(errc::limit_exceeded,
                   concat("is on course to expand past the limit of ", max_decompressed_bytes,
                          " bytes; `gunzip -c` can pipe it in as -"));
    }
    return room - stream_.avail_out;
  }

 private:
  /// Tape and block devices pad a file with zeros. Tells whether they fill the rest of the input.
  bool skip_padding() {
    for (; stream_.avail_in != 0 && *stream_.next_in == 0; --stream_.avail_in) {
      ++stream_.next_in;
    }
    return stream_.avail_in == 0;
  }

  /// Reaching the limit would take minutes, so a file on course for twice that is refused early.
  [[nodiscard]] bool is_too_large() const {
    return produced_ > max_decompressed_bytes ||
           (produced_ > max_decompressed_bytes / 1024 &&
            packed_.size() / consumed_ > 2 * max_decompressed_bytes / produced_);
  }

  source packed_;
  std::vector<char> input_ = std::vector<char>(1U << 16U);
  z_stream stream_{};
  bool ready_;
  bool between_members_ = false;
  std::uint64_t consumed_ = 0;
  std::uint64_t produced_ = 0;
};

}  // namespace tracefold::io::detail
