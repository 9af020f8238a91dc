#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/raw/line_parts.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io::detail {

/// What stands for a part of a line that varies.
inline constexpr std::string_view wildcard = "<*>";

/// Whether `byte` parts the pieces of a word, as in `key=value` or `name[12]`.
inline bool parts_pieces(char byte) {
  static constexpr auto table = [] {
    std::array<bool, 256> marks{};
    for (const char mark : std::string_view(" \t=,;:()[]{}<>\"'|#")) {
      marks[static_cast<unsigned char>(mark)] = true;
    }
    return marks;
  }();
  return table[static_cast<unsigned char>(byte)];
}

/// Calls `visit(gap, piece)` for each piece of `text`, with the marks and spaces before it. The
/// last piece may be empty.
template <class Visit>
void for_each_piece(std::string_view text, Visit visit) {
  for (auto at = text.begin(); at != text.end();) {
    const auto first = std::find_if_not(at, text.end(), parts_pieces);
    const auto last = std::find_if(first, text.end(), parts_pieces);
    visit(std::string_view(at, first), std::string_view(first, last));
    at = last;
  }
}

/// Whether `piece` is a value by its looks: it has a digit, or is a path, a dotted name or a month,
/// or is not text.
inline bool looks_variable(std::string_view piece) {
  std::size_t dots = 0;
  std::size_t slashes = 0;
  for (const char byte : piece) {
    if (is_digit(byte)) {
      return true;
    }
    dots += byte == '.' ? 1U : 0U;
    slashes += byte == '/' || byte == '\\' ? 1U : 0U;
  }
  if (!is_plain_ascii(piece) && !is_text(piece)) {
    return true;
  }
  const bool is_hex =
      piece.size() >= 8 && piece.find_first_not_of("abcdef") == std::string_view::npos;
  return (dots > 1 && !piece.ends_with('.')) || slashes > 1 || piece.starts_with('/') || is_hex ||
         is_calendar_name(piece);
}

/// Whether `piece` is part of the value before it: a unit, or a dash for an empty field.
inline bool goes_with_value(std::string_view piece) {
  return piece.size() <= 3 && is_listed(piece, " - B KB MB GB TB kB KiB MiB GiB ms sec ");
}

/// Appends marks, with single spaces. After a run of values, it leaves out a bracket that was
/// opened in it.
inline void append_gap(std::string& shape, std::string_view gap, bool follows_run) {
  for (const char mark : gap) {
    const bool is_stray = follows_run && (mark == ')' || mark == ']') &&
                          shape.rfind(mark == ')' ? '(' : '[') + 1 <= shape.rfind(mark) + 1;
    if (!is_stray && (!is_blank(mark) || !shape.ends_with(' '))) {
      shape += is_blank(mark) ? ' ' : mark;
    }
  }
}

/// Writes the *shape* of `message`: its words with single spaces, and a wildcard for each run of
/// values.
inline void mask(std::string_view message, std::string& shape) {
  shape.clear();
  bool in_run = false;  // Whether the last piece was a value.
  bool is_in_query = false;
  for_each_piece(trimmed(message), [&](std::string_view gap, std::string_view piece) {
    is_in_query =
        (is_in_query && std::ranges::none_of(gap, is_blank)) ||
        (piece.find('?') != std::string_view::npos && piece.find('/') != std::string_view::npos);
    const bool is_value =
        is_in_query || looks_variable(piece) || (in_run && goes_with_value(piece));
    if (!is_value || !in_run) {
      append_gap(shape, gap, in_run);
      shape += is_value ? wildcard : piece;
    }
    in_run = is_value;
  });
  // A value in parentheses mostly says the one before it in other units, and only where that helps.
  constexpr std::string_view aside = " (<*>)";
  for (std::size_t at = shape.find(aside); at != std::string::npos; at = shape.find(aside, at)) {
    shape.erase(at, aside.size());
  }
}

inline std::vector<std::string_view> words_of(std::string_view shape) {
  std::vector<std::string_view> words;
  for (std::string_view word; !(word = take_word(shape)).empty();) {
    words.push_back(word);
  }
  return words;
}

}  // namespace tracefold::io::detail
