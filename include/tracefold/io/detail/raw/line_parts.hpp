#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/text/unicode.hpp>
#include <tracefold/io/line_template.hpp>

namespace tracefold::io::detail {

inline bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }

/// Takes the next word off `text`. It is empty at the end.
inline std::string_view take_word(std::string_view& text) {
  const auto first = std::ranges::find_if_not(text, is_blank);
  const auto last = std::find_if(first, text.end(), is_blank);
  text = {last, text.end()};
  return {first, last};
}

/// Whether `word` is one of `list`, which has a space before and after each.
inline bool is_listed(std::string_view word, std::string_view list) {
  for (std::size_t at = word.empty() ? std::string_view::npos : list.find(word);
       at != std::string_view::npos; at = list.find(word, at + 1)) {
    if (at != 0 && list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) {
      return true;
    }
  }
  return false;
}

inline bool is_calendar_name(std::string_view word) {
  return word.size() == 3 && word[0] >= 'A' && word[0] <= 'W' &&
         is_listed(word,
                   " Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu Fri Sat Sun ");
}

/// `word` without brackets and punctuation around it.
inline std::string_view bare(std::string_view word) {
  word.remove_prefix(word.starts_with('[') ? 1 : 0);
  while (word.ends_with(']') || word.ends_with(',') || word.ends_with(':')) {
    word.remove_suffix(1);
  }
  return word;
}

/// In lower case, a level is also an ordinary word, so it counts only in brackets.
inline bool is_level(std::string_view word) {
  const std::string_view name = bare(word);
  if (name.size() < 4 || name.size() > 8 || !is_letter(name[0])) {
    return false;
  }
  return word.starts_with('[')
             ? is_listed(lower_case(name),
                         " trace debug info notice warn warning error crit critical fatal ")
             : name[0] < 'a' && is_listed(name,
                                          " TRACE DEBUG INFO NOTICE WARN WARNING ERROR SEVERE "
                                          "CRITICAL FATAL FAILURE Info ");
}

/// Whether `word` holds hh:mm:ss.
inline bool has_clock(std::string_view word) {
  for (std::size_t at = word.find(':', 1); at != std::string_view::npos;
       at = word.find(':', at + 1)) {
    const std::size_t next = word.find(':', at + 1);
    if (is_digit(word[at - 1]) && next - at <= 3 && next + 1 < word.size() &&
        is_digit(word[at + 1]) && is_digit(word[next + 1])) {
      return true;
    }
  }
  return false;
}

/// Whether `word` could be seconds since 1970, or a date or clock time without separators.
inline bool is_time_number(std::string_view word) {
  const std::string_view whole = word.substr(0, word.find('.'));
  return (whole.size() == 6 || whole.size() == 8 || whole.size() == 10 || whole.size() == 13) &&
         std::ranges::all_of(whole, is_digit);
}

/// A line of a raw log in parts, each of which refers into it.
struct line_parts {
  std::string_view time;     ///< Empty if it has none.
  std::string_view message;  ///< What follows its header.
};

/// The time among the first words of `line`. The message is all that follows it and any level.
inline line_parts split_after_level(std::string_view line) {
  constexpr int header_words = 11;
  line_parts parts{{}, line};
  std::string_view date;  // The words before this one that could be a date.
  bool is_certain = false;
  std::string_view rest = line;
  for (int count = 0; count < header_words && !rest.empty(); ++count) {
    const std::string_view word = take_word(rest);
    const std::string_view name = bare(word.substr(0, word.find('|')));
    if (is_level(word)) {
      return {parts.time, rest};
    }
    const bool is_dated = !name.empty() && (is_digit(name[0]) || is_calendar_name(name));
    if (!is_certain && is_dated &&
        (has_clock(name) || (parts.time.empty() && is_time_number(name)))) {
      is_certain = has_clock(name);
      // A compact clock time follows its date, and a full date needs no words before it.
      const bool is_second_half =
          !date.empty() && (is_certain ? name.find(':') < 3 : name.size() == 6);
      const bool is_first_half = !is_certain && date.empty() && name.size() <= 8;
      parts =
          is_first_half
              ? parts
              : line_parts{{is_second_half ? date.data() : name.data(), name.data() + name.size()},
                           rest};
    }
    date = !is_dated ? std::string_view() : date.empty() || !is_letter(date[0]) ? name : date;
  }
  return parts;
}

/// What follows the first word of `text` that ends a header with `closer`, if one comes soon.
inline std::optional<std::string_view> after_closer(std::string_view text, char closer) {
  constexpr int most_words = 6;
  std::ptrdiff_t depth = 0;
  for (int count = 0; count < most_words && !text.empty(); count += depth <= 0 ? 1 : 0) {
    const std::string_view word = take_word(text);
    depth += std::ranges::count(word, '[') - std::ranges::count(word, ']');
    if (depth <= 0 && (closer == '-' ? word == "-" : word.ends_with(closer))) {
      return text;
    }
  }
  return std::nullopt;
}

inline line_parts split_line(std::string_view line, const line_header& header) {
  line_parts parts = split_after_level(line);
  if (header.bars != 0) {
    parts.message = line;
    for (std::size_t bar = 0; bar < header.bars; ++bar) {
      parts.message.remove_prefix(parts.message.find('|') + 1);
    }
  } else if (header.closer != 0) {
    parts.message = after_closer(parts.message, header.closer).value_or(parts.message);
  }
  return parts;
}

/// Whether `line` belongs to the line before it, as a stack trace does.
inline bool is_continuation(std::string_view line, const line_parts& parts,
                            const line_header& header) {
  return header.has_time ? parts.time.empty() : is_blank(line[0]);
}

/// The header that nearly all of `lines` have.
inline line_header find_header(std::span<const std::string> lines) {
  std::vector<std::pair<std::string_view, line_parts>> timed;
  for (const std::string_view line : lines) {
    if (const line_parts parts = split_after_level(line); !parts.time.empty()) {
      timed.emplace_back(line, parts);
    }
  }
  line_header header{.has_time =
                         !timed.empty() && 10 * timed.size() >= lines.size() &&
                         (2 * timed.size() >= lines.size() || has_clock(timed[0].second.time))};
  const auto nearly_all = [&](auto test) {
    return header.has_time &&
           20 * static_cast<std::size_t>(std::ranges::count_if(timed, test)) >= 19 * timed.size();
  };
  while (nearly_all([&](const auto& one) {
    return static_cast<std::size_t>(std::ranges::count(one.first, '|')) > header.bars;
  })) {
    ++header.bars;
  }
  for (const char closer : {'-', ':'}) {
    if (nearly_all([&](const auto& one) {
          return !trimmed(after_closer(one.second.message, closer).value_or("")).empty();
        })) {
      header.closer = closer;
    }
  }
  return header;
}

}  // namespace tracefold::io::detail
