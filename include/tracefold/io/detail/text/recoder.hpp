#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include <iconv.h>

#include <tracefold/io/detail/text/unicode.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io::detail {

class recoder {
 public:
  recoder(source input, iconv_t converter, std::string encoding)
      : input_(std::move(input)), converter_(converter), encoding_(std::move(encoding)) {}
  recoder(const recoder&) = delete;
  recoder& operator=(const recoder&) = delete;
  ~recoder() { iconv_close(converter_); }

  result<std::size_t> read(std::span<char> buffer) {
    while (taken_ == text_.size()) {
      const auto bytes = input_.peek(chunk);
      if (!bytes) {
        return bytes.error();
      }
      text_.resize(4 * chunk);
      char* from = const_cast<char*>(bytes->data());
      char* to = text_.data();
      std::size_t left = bytes->size();
      std::size_t room = text_.size();
      // Some decoders hold a character back in case an accent follows. Null input flushes it.
      iconv(converter_, bytes->empty() ? nullptr : &from, &left, &to, &room);
      if (bytes->empty() && room == text_.size()) {
        taken_ = text_.size();
        return 0;
      }
      if (!bytes->empty() && left == bytes->size()) {
        return fault(errc::invalid_input, "is not " + encoding_ + " text", {"encoding"})
            .at("", line_);
      }
      input_.skip(bytes->size() - left);
      text_.resize(text_.size() - room);
      taken_ = 0;
      line_ += static_cast<std::uint64_t>(std::ranges::count(text_, '\n'));
    }
    const std::size_t count = text_.copy(buffer.data(), buffer.size(), taken_);
    taken_ += count;
    return count;
  }

 private:
  static constexpr std::size_t chunk = 1U << 16U;

  source input_;
  iconv_t converter_;
  std::string encoding_;
  std::string text_;
  std::size_t taken_ = 0;
  std::uint64_t line_ = 1;
};

}  // namespace tracefold::io::detail
