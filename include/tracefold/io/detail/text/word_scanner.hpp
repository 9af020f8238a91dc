#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <boost/container/vector.hpp>

#include <tracefold/io/detail/text/separators.hpp>
#include <tracefold/io/detail/text/too_long.hpp>
#include <tracefold/io/detail/text/unicode.hpp>
#include <tracefold/io/limits.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io::detail {

/// Splits a source into words and lines, a chunk at a time, so a line may be of any length.
/// A line ends at LF, CRLF or a lone CR. At least `padding` readable bytes follow every word.
class word_scanner {
 public:
  static constexpr std::size_t padding = 128;

  explicit word_scanner(source& input) : input_(&input) {}

  /// Loads the next chunk, and tells whether there was one.
  result<bool> advance() {
    if (ended_) {
      return false;
    }
    std::copy(text_.data() + size_, text_.data() + filled_, text_.data());
    filled_ -= size_;
    for (size_ = 0; size_ == 0;) {
      if (filled_ > max_field_bytes) {
        return input_->fail(line_, too_long("a word"));
      }
      text_.resize(std::max(text_.size(), filled_ + chunk + padding));
      const auto count = input_->read({text_.data() + filled_, chunk});
      if (!count) {
        return count.error();
      }
      filled_ += *count;
      ended_ = *count == 0;
      if (ended_) {
        text_[filled_++] = '\n';
      }
      // A last CR waits, since the LF that belongs to it may come next.
      size_ = filled_ - (text_[filled_ - 1] == '\r' ? 1 : 0);
      while (size_ != 0 && !is_ascii_space(text_[size_ - 1])) {
        --size_;
      }
    }
    separators_.resize(size_ + padding, boost::container::default_init);
    last_separator_ =
        find_separators(text_.data(), static_cast<std::uint32_t>(size_), separators_.data());
    return true;
  }

  /// The chunk's size in bytes, which bounds its words and lines together.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// The line, from 1, that `scan` is on.
  [[nodiscard]] std::uint64_t line() const { return line_; }

  /// Calls `on_word(word)` and `on_line_end()` through the chunk, until one returns false.
  template <class OnWord, class OnLineEnd>
  [[gnu::always_inline]] bool scan(OnWord on_word, OnLineEnd on_line_end) {
    const char* const text = text_.data();
    const char* start = text;
    for (const std::uint32_t offset :
         std::span<const std::uint32_t>(separators_.data(), last_separator_)) {
      const char* const end = text + offset;
      if (end != start && !on_word(std::string_view(start, end))) [[unlikely]] {
        return false;
      }
      start = end + 1;
      if (*end != ' ' && (*end == '\n' || (*end == '\r' && end[1] != '\n'))) [[unlikely]] {
        if (!on_line_end()) {
          return false;
        }
        ++line_;
      }
    }
    return true;
  }

 private:
  static constexpr std::size_t chunk = std::size_t{1} << 16U;

  source* input_;
  std::vector<char> text_;
  boost::container::vector<std::uint32_t> separators_;
  const std::uint32_t* last_separator_ = nullptr;
  std::size_t size_ = 0;
  std::size_t filled_ = 0;
  std::uint64_t line_ = 1;
  bool ended_ = false;
};

}  // namespace tracefold::io::detail
