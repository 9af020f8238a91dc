#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/text/unicode.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io::detail {

/// The first lines of a file that are not blank.
struct file_head {
  struct row {
    std::string_view text;
    std::vector<std::string_view> words;
    std::uint64_t line;
    bool is_cut;
  };

  /// `text` is `guessing_bytes` long if the file is.
  explicit file_head(std::string_view text) {
    constexpr std::size_t most_rows = 400;
    const bool has_last_byte = text.size() < guessing_bytes;
    text = without_byte_order_mark(text);
    for (std::uint64_t line = 1; !text.empty() && rows.size() < most_rows; ++line) {
      const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
      if (auto words = split_words(text.substr(0, end)); !words.empty()) {
        rows.push_back(
            {text.substr(0, end), std::move(words), line, end == text.size() && !has_last_byte});
      }
      text.remove_prefix(
          std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    }
    is_whole = has_last_byte && trimmed(text).empty();
  }

  /// The share of the rows for which `test` holds.
  template <class Test>
  [[nodiscard]] double share(Test test) const {
    return static_cast<double>(std::ranges::count_if(rows, test)) /
           static_cast<double>(std::max<std::size_t>(rows.size(), 1));
  }

  std::vector<row> rows;
  bool is_whole = false;  ///< Whether the file has no further rows.
};

}  // namespace tracefold::io::detail
