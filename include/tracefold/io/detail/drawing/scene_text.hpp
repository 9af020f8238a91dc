#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/drawing/scene.hpp>
#include <tracefold/io/detail/models/dot_labels.hpp>

namespace tracefold::io::detail {

inline std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    text.remove_prefix(
        std::min(lines.emplace_back(text.substr(0, text.find('\n'))).size() + 1, text.size()));
  }
  return lines;
}

/// `text` in quotes, with each of its lines between `indent` and `line_end`.
inline std::string dot_label(std::string_view text, std::string_view line_end = "\\n",
                             std::string_view indent = "") {
  std::string out = "\"";
  for (const std::string_view line : lines_of(text)) {
    append(out, indent, dot_escape(line), line_end);
  }
  return out + '"';
}

inline std::string dot_of(const scene& drawn) {
  constexpr std::array<const char*, 5> shapes = {
      "shape=box, style=\"rounded,filled\", color=\"#2e7d32\"",
      "shape=box, style=\"rounded,filled\", peripheries=2", "shape=circle, width=0.35, margin=0.02",
      "shape=ellipse, peripheries=2, width=0.35, margin=0.03",
      "shape=box, style=\"rounded,filled\""};
  // The whole picture is scaled to fit a screen, so the caption of a large one needs larger
  // letters.
  std::string out = concat(
      "digraph picture {\nnodesep=0.25; ranksep=0.22; pad=0.2; fontname=Helvetica; labelloc=b; "
      "labeljust=l; fontcolor=\"#444444\"; fontsize=",
      13 + std::min<std::size_t>(drawn.boxes.size() / 6, 10),
      ";\nlabel=", dot_label('\n' + drawn.caption, "\\l"),
      ";\nnode [style=filled, fillcolor=white, color=\"#333333\", fontname=Helvetica, fontsize=14, "
      "height=0.35, margin=\"0.12,0.04\"];\n"
      "edge [color=\"#777777\", fontname=Helvetica, fontsize=13, arrowsize=0.7];\n");
  // Straightening many arrows takes Graphviz minutes, unless its rounds are limited.
  constexpr std::size_t many_lines = 80;
  out += drawn.lines.size() > many_lines ? "nslimit=4; mclimit=0.3;\n" : "";
  for (const scene::box& one : drawn.boxes) {
    append(out, one.id, " [id=", one.id, ", label=", dot_label(one.text), ", ",
           shapes[static_cast<std::size_t>(one.form)],
           one.fill.empty() ? "" : concat(", fillcolor=\"", one.fill, '"'),
           one.is_on_main_path ? ", group=main" : "", one.is_marked ? ", penwidth=3" : "", "];\n");
    append(out, one.form == scene::shape::start ? "{rank=source; start}\n"
                : one.form == scene::shape::end ? "{rank=sink; end}\n"
                                                : "");
  }
  constexpr std::string_view clear_of_line = "  ";  // A browser drops the first space.
  for (const scene::line& one : drawn.lines) {
    const auto tenths = static_cast<unsigned>(7 + 38 * one.weight);
    const std::string colour = !one.colour.empty()   ? one.colour
                               : one.is_on_main_path ? "#222222"
                                                     : "";
    append(out, one.from, " -> ", one.to, " [id=", one.id,
           ", label=", dot_label(one.text, "\\l", clear_of_line), ", penwidth=", tenths / 10, '.',
           tenths % 10,
           ", weight=", one.is_on_main_path ? 50U : 1 + static_cast<unsigned>(8 * one.weight),
           one.is_broken ? ", style=dashed" : "",
           colour.empty() ? "" : concat(", color=\"", colour, "\", fontcolor=\"", colour, '"'),
           "];\n");
  }
  return out + "}\n";
}

/// `text` as Mermaid draws it unchanged. Punctuation becomes entity codes.
inline std::string mermaid_text(std::string_view text) {
  std::string out;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    code >= 0x80 || is_digit(byte) || is_letter(byte) ? append(out, byte)
                                                      : append(out, '#', unsigned{code}, ';');
  }
  return out;
}

inline std::string mermaid_of(const scene& drawn) {
  const auto in_lines = [](std::string_view text) {
    std::string out;
    for (const std::string_view line : lines_of(text)) {
      append(out, out.empty() ? "" : "<br>", mermaid_text(line));
    }
    return out;
  };
  const auto named = [](const std::string& id) {
    return id == "start" || id == "end" ? "[*]" : id;
  };
  std::string out = "stateDiagram-v2\n";
  for (const scene::box& one : drawn.boxes) {
    append(out,
           named(one.id) == one.id ? concat("  ", one.id, " : ", in_lines(one.text), '\n') : "",
           one.form == scene::shape::end_state ? concat("  ", one.id, " --> [*]\n") : "");
  }
  for (const scene::line& one : drawn.lines) {
    append(out, "  ", named(one.from), " --> ", named(one.to), one.text.empty() ? "" : " : ",
           in_lines(one.text), '\n');
  }
  return concat(out, "  state \"", in_lines(drawn.caption), "\" as caption\n");
}

}  // namespace tracefold::io::detail
