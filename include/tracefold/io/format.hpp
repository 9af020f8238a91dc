#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <tracefold/io/competition.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io {

enum class log_format : std::uint8_t { lines, abbadingo, stamina, pautomac };

inline constexpr std::array<std::string_view, 4> log_format_names = {"lines", "abbadingo",
                                                                     "stamina", "pautomac"};

/// How much of a file is looked at to guess its format.
inline constexpr std::size_t guessing_bytes = std::size_t{1} << 16U;

namespace detail {

/// The start of a file, as its first lines that are not blank.
struct file_head {
  struct row {
    std::string_view text;
    std::vector<std::string_view> words;
    bool is_cut;
  };

  explicit file_head(std::string_view text) {
    constexpr std::size_t most_rows = 200;
    const bool is_whole = text.size() < guessing_bytes;
    while (!text.empty() && rows.size() < most_rows) {
      const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
      auto words = split_words(text.substr(0, end));
      if (!words.empty()) {
        rows.push_back({text.substr(0, end), std::move(words), end == text.size() && !is_whole});
      }
      text.remove_prefix(std::min(end + 1, text.size()));
    }
  }

  std::vector<row> rows;
};

inline std::string_view before_attributes(std::string_view word) {
  return word.substr(0, word.find(':'));
}

/// How many rows have a label if `layout` does, and then the right length.
inline std::size_t rows_that_fit(std::span<const file_head::row> rows, row_layout layout) {
  return static_cast<std::size_t>(std::ranges::count_if(rows, [&](const file_head::row& one) {
    if (one.words.size() < layout.leading_words() ||
        (layout.has_label && !parse_label(before_attributes(one.words[0])))) {
      return false;
    }
    const auto length = parse_number(before_attributes(one.words[layout.leading_words() - 1]));
    const std::size_t events = one.words.size() - layout.leading_words();
    return length && (one.is_cut ? *length >= events : *length == events);
  }));
}

/// A damaged file must still be recognised, so that its reader can name the bad row.
inline std::optional<log_format> guess_competition(const file_head& head) {
  const std::span<const file_head::row> rows = head.rows;
  for (std::size_t top = 0; top < std::min<std::size_t>(rows.size(), most_title_lines); ++top) {
    const auto below = rows.subspan(top + 1);
    if (const auto header = parse_counts_header<std::string_view>(rows[top].words)) {
      const std::size_t labelled = rows_that_fit(below, abbadingo_rows);
      const std::size_t plain = rows_that_fit(below, pautomac_rows);
      if (2 * std::max(labelled, plain) >= below.size() &&
          (!below.empty() || header->traces == 0)) {
        return labelled >= plain ? log_format::abbadingo : log_format::pautomac;
      }
      break;
    }
  }
  const auto is_signed = [](const file_head::row& one) {
    return one.words[0] == "+" || one.words[0] == "-" || one.words[0] == "?";
  };
  const auto signed_rows = static_cast<std::size_t>(std::ranges::count_if(rows, is_signed));
  return 2 * signed_rows > rows.size() ? std::optional(log_format::stamina) : std::nullopt;
}

}  // namespace detail

/// The format of a file that starts with `text`, which is `guessing_bytes` long if the file is.
inline result<log_format> guess_format(std::string_view text) {
  return detail::guess_competition(detail::file_head(text)).value_or(log_format::lines);
}

}  // namespace tracefold::io
