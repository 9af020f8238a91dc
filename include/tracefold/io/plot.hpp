#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tracefold/analysis/tune_options.hpp>
#include <tracefold/io/detail/drawing/plot_scale.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io {

/// The plot in characters. Linear.
inline std::string plot_text(const size_plot& plot) {
  constexpr unsigned width = 60;
  constexpr unsigned height = 11;
  const detail::plot_scale scale(plot);
  std::vector<std::string> rows(height + 1, std::string(width + 1, ' '));
  const auto put = [&](const tune_point& point, char mark) {
    rows[scale.y(point, height)][scale.x(point, width)] = mark;
  };
  for (const tune_point& point : plot.others) {
    put(point, '.');
  }
  for (std::size_t k = 1; k <= plot.plain.size(); ++k) {
    put(plot.plain[k - 1], k <= 9 ? static_cast<char>('0' + k) : '+');
  }
  put(plot.chosen, '*');
  std::string out = detail::concat(plot.measure, ", 0 to ", scale.top_text(),
                                   "  (digits: plain k; dots: mixed; *: chosen)\n");
  for (const std::string& row : rows) {
    detail::append(out, '|', row.substr(0, row.find_last_not_of(' ') + 1), '\n');
  }
  return detail::concat(out, '+', std::string(width + 1, '-'), "\n size, ", scale.least, " to ",
                        scale.most, ", logarithmic\n");
}

/// The plot as SVG. Linear.
inline std::string plot_svg(const size_plot& plot) {
  const detail::plot_scale scale(plot);
  const auto x = [&](const tune_point& point) { return 50 + scale.x(point, 245); };
  const auto y = [&](const tune_point& point) { return 32 + scale.y(point, 130); };
  std::string out = detail::concat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 200" font-family="sans-serif" font-size="10" fill="#555">)",
      R"(<rect width="320" height="200" fill="white"/><path d="M44 26V168H304" fill="none" stroke="#999"/><text x="4" y="12">)",
      detail::svg_text(plot.measure), R"(</text><g text-anchor="end"><text x="40" y="36">)",
      scale.top_text(), R"(</text><text x="40" y="166">0</text><text x="304" y="181">)", scale.most,
      R"(</text></g><text x="44" y="181">)", scale.least,
      R"(</text><text x="174" y="194" text-anchor="middle">size, logarithmic</text><polyline fill="none" stroke="#999" points=")");
  for (const tune_point& point : plot.plain) {
    detail::append(out, x(point), ',', y(point), ' ');
  }
  out += "\"/>";
  const auto dot = [&](const tune_point& point, const char* style) {
    detail::append(out, "<circle cx=\"", x(point), "\" cy=\"", y(point), "\" ", style, "/>\n");
  };
  for (const tune_point& point : plot.others) {
    dot(point, R"(r="2" fill="#0072b2")");
  }
  for (std::size_t k = 1; k <= plot.plain.size(); ++k) {
    // Past some k the model stops changing, and the labels would pile up.
    if (k > 1 && x(plot.plain[k - 1]) == x(plot.plain[k - 2]) &&
        y(plot.plain[k - 1]) == y(plot.plain[k - 2])) {
      continue;
    }
    dot(plot.plain[k - 1], R"(r="3")");
    detail::append(out, "<text x=\"", x(plot.plain[k - 1]) - 6, "\" y=\"", y(plot.plain[k - 1]) - 7,
                   "\">k=", k, "</text>");
  }
  dot(plot.chosen, R"(r="5" fill="none" stroke="#d55e00" stroke-width="2")");
  return out + "</svg>\n";
}

}  // namespace tracefold::io
