#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

#include <tracefold/analysis/tune_options.hpp>
#include <tracefold/io/size_plot.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io::detail {

/// Puts points in the unit square, with size on a logarithmic axis.
struct plot_scale {
  explicit plot_scale(const size_plot& plot)
      : least(plot.chosen.size), most(plot.chosen.size), top(plot.chosen.quality) {
    for (const auto points : {plot.plain, plot.others}) {
      for (const tune_point& point : points) {
        least = std::min(least, point.size);
        most = std::max(most, point.size);
        top = std::max(top, point.quality);
      }
    }
  }

  [[nodiscard]] unsigned x(const tune_point& point, unsigned width) const {
    const auto log_over_least = [this](std::size_t size) {
      return std::log(static_cast<double>(size) / static_cast<double>(least));
    };
    return most == least ? 0
                         : static_cast<unsigned>(std::lround(width * log_over_least(point.size) /
                                                             log_over_least(most)));
  }
  [[nodiscard]] unsigned y(const tune_point& point, unsigned height) const {
    return top == 0 ? height
                    : static_cast<unsigned>(std::lround(height * (1 - point.quality / top)));
  }
  [[nodiscard]] std::string top_text() const {
    std::array<char, 16> text{};
    std::snprintf(text.data(), text.size(), "%.3g", top);
    return text.data();
  }

  std::size_t least;
  std::size_t most;
  double top;
};

/// `text` as the content of an SVG element.
inline std::string svg_text(std::string_view text) {
  std::string out;
  for (const char byte : printable(text)) {
    out += byte == '<'   ? "&lt;"
           : byte == '&' ? "&amp;"
           : byte == '>' ? "&gt;"
                         : std::string(1, byte);
  }
  return out;
}

}  // namespace tracefold::io::detail
