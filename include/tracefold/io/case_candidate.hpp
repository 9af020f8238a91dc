#pragma once

#include <cstddef>
#include <string>

namespace tracefold::io {

/// A variable of a raw log that could be its case id.
struct case_candidate {
  std::string key;  ///< Its name, for `read_options::case_column`.
  std::string example;
  std::size_t values;
  double share;  ///< Of the lines, those that have it.
  /// From 0 to 1. It is high if most lines have it, and each value recurs in several kinds of line
  /// over a short stretch.
  double score;
};

}  // namespace tracefold::io
