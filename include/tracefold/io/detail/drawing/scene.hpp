#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/text.hpp>

namespace tracefold::io::detail {

/// A picture as boxes and arrows with their texts, before it is written in any language.
struct scene {
  enum class shape : std::uint8_t { start, end, state, end_state, event };

  struct box {
    std::string id;
    shape form;
    std::string text{};
    std::string fill{};
    bool is_on_main_path = false;
    bool is_marked = false;
  };

  struct line {
    std::string from;
    std::string to;
    std::string id;
    std::string text;
    std::string colour;
    double weight;  ///< From 0 to 1.
    bool is_on_main_path;
    bool is_broken;  ///< Whether it is dashed.
  };

  std::vector<box> boxes;  ///< In reading order.
  std::vector<line> lines;
  std::string caption;
};

/// `text` in lines of about `width` characters. It breaks after a space, or else at punctuation.
inline std::string wrapped(std::string_view text, std::size_t width) {
  std::string out;
  for (std::size_t column = 0; !text.empty(); ++column) {
    const char* start = text.data();
    const bool is_full = column >= width + width / 2;
    const std::size_t word = std::min(text.find_first_of(" \n", 1), text.size());
    const bool word_overflows = text[0] == ' ' && column + word > width && column > width / 3;
    const bool is_at_mark = column > 2 * width / 3 && word + column > width + width / 4 &&
                            std::string_view("./_+:(").find(text[0]) != std::string_view::npos;
    take_character(text);
    if (word_overflows || is_at_mark || is_full || *start == '\n') {
      out += '\n';
      column = 0;
    }
    if (!word_overflows && *start != '\n') {
      out.append(start, text.data());
    }
  }
  return out;
}

/// A user's name as a picture shows it: printable, wrapped, and cut short if it is very long.
inline std::string drawn_name(std::string_view name) {
  constexpr std::size_t longest = 120;
  constexpr std::size_t width = 32;
  std::string_view rest = name;
  for (std::size_t i = 0; i < longest && !rest.empty(); ++i) {
    take_character(rest);
  }
  return wrapped(printable(name.substr(0, name.size() - rest.size())) + (rest.empty() ? "" : "..."),
                 width);
}

}  // namespace tracefold::io::detail
