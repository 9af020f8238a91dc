#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <csv.h>

#include <tracefold/io/detail/text/too_long.hpp>
#include <tracefold/io/limits.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io::detail {

/// Turns lines into rows of fields, without the white space around each. Most lines only need
/// cutting, and libcsv reads those in which a field holds a quote or a line end. A space as the
/// delimiter means any run of white space, without quoting.
class csv_rows {
 public:
  enum class outcome : std::uint8_t { row, inside_quotes, stray_quote, too_long };

  explicit csv_rows(char delimiter) : delimiter_(delimiter) {
    csv_init(&parser_, CSV_STRICT);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    csv_set_blk_size(&parser_, 1U << 14U);
  }
  csv_rows(const csv_rows&) = delete;
  csv_rows& operator=(const csv_rows&) = delete;
  ~csv_rows() { csv_free(&parser_); }

  outcome take(std::string_view line) {
    fields_.clear();
    if (delimiter_ == ' ') [[unlikely]] {
      fields_ = split_words(line);
      return checked();
    }
    if (!is_open_ && cut(line)) {
      return line.size() > max_field_bytes ? checked() : outcome::row;
    }
    fields_.clear();
    if (!std::exchange(is_open_, true)) {
      text_.clear();
      ends_.clear();
    }
    if (!feed(line) || !feed("\n")) {
      return outcome::stray_quote;
    }
    if (is_open_) {
      return parser_.entry_pos > max_field_bytes ? outcome::too_long : outcome::inside_quotes;
    }
    std::size_t start = 0;
    for (const std::size_t end : ends_) {
      fields_.push_back(trimmed(std::string_view(text_).substr(start, end - start)));
      start = end;
    }
    return checked();
  }

  /// Forgets any open row, and cuts `line` at every delimiter, whatever quotes it holds. Only a
  /// field that is quoted as a whole loses its quotes.
  outcome take_literally(std::string_view line) {
    csv_fini(&parser_, nullptr, nullptr, nullptr);
    is_open_ = false;
    fields_.clear();
    for (std::size_t start = 0; start <= line.size();) {
      const std::size_t end = std::min(line.find(delimiter_, start), line.size());
      const std::string_view field = trimmed(line.substr(start, end - start));
      const bool is_quoted = field.starts_with('"') && field.find('"', 1) == field.size() - 1;
      fields_.push_back(is_quoted ? trimmed(field.substr(1, field.size() - 2)) : field);
      start = end + 1;
    }
    return checked();
  }

  /// Of the row that `take` has just completed. They may point into its line.
  [[nodiscard]] std::span<const std::string_view> fields() const { return fields_; }
  [[nodiscard]] bool is_inside_quotes() const { return is_open_; }

 private:
  /// Tells whether every quote in `line` is the first or the last byte of a quoted field.
  bool cut(std::string_view line) {
    std::size_t quote = line.find('"');
    for (std::size_t start = 0; start <= line.size();) {
      const bool is_quoted = quote == start;
      const std::size_t end =
          std::min(is_quoted ? line.find('"', ++start) : line.find(delimiter_, start), line.size());
      const std::size_t after = end + (is_quoted ? 1 : 0);
      if (is_quoted ? after > line.size() || (after < line.size() && line[after] != delimiter_)
                    : quote < end) {
        return false;
      }
      const std::string_view field = trimmed({line.data() + start, end - start});
      fields_.emplace_back(field.data(), field.size());
      start = after + 1;
      quote = is_quoted ? line.find('"', start) : quote;
    }
    return true;
  }

  [[nodiscard]] outcome checked() const {
    return std::ranges::any_of(
               fields_, [](std::string_view field) { return field.size() > max_field_bytes; })
               ? outcome::too_long
               : outcome::row;
  }

  bool feed(std::string_view bytes) {
    const auto on_field = [](void* field, std::size_t size, void* context) {
      auto& self = *static_cast<csv_rows*>(context);
      self.text_ += std::string_view(static_cast<const char*>(field), size);
      self.ends_.push_back(self.text_.size());
    };
    const auto on_row = [](int /*terminator*/, void* context) {
      static_cast<csv_rows*>(context)->is_open_ = false;
    };
    return csv_parse(&parser_, bytes.data(), bytes.size(), on_field, on_row, this) == bytes.size();
  }

  char delimiter_;
  csv_parser parser_{};
  bool is_open_ = false;
  std::string text_;
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> fields_;
};

}  // namespace tracefold::io::detail
