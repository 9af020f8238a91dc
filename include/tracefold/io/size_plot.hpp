#pragma once

#include <span>
#include <string_view>

#include <tracefold/analysis/tune_options.hpp>

namespace tracefold::io {

/// Size against quality: plain k-Tails from k = 1, other candidates, and the one chosen.
struct size_plot {
  std::span<const tune_point> plain;
  std::span<const tune_point> others;
  tune_point chosen;
  std::string_view measure;  ///< Plain words, for the vertical axis.
};

}  // namespace tracefold::io
