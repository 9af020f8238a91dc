#pragma once

#include <cstddef>
#include <string>

namespace tracefold::io {

/// One kind of line of a raw log.
struct line_template {
  std::string name;  ///< Of its event. Several templates may share one.
  std::string text;  ///< Its words, with `<*>` for each part that varies.

  friend bool operator==(const line_template&, const line_template&) = default;
};

/// The most templates that are mined. A log with more has free text that no mask catches.
inline constexpr std::size_t max_templates = 20'000;

/// Where the header of a raw log's lines ends, past their time and level.
struct line_header {
  bool has_time = false;  ///< Whether a line without a time goes on from the line before it.
  std::size_t bars = 0;   ///< The header ends after this many `|`, unless that is 0.
  char closer =
      0;  ///< Otherwise it ends with a word that ends in this, `:` or `-`, if that comes soon.

  friend bool operator==(const line_header&, const line_header&) = default;
};

}  // namespace tracefold::io
