#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/json.hpp>

namespace tracefold::io {

/// The formats in which a model can be written.
enum class model_format : std::uint8_t { json, dot, aut, mata, openfst, mermaid, svg, png, pdf };

/// Whether Graphviz has to lay the format out. Takes O(1).
constexpr bool is_picture(model_format format) { return format >= model_format::svg; }

/// The format that a file name's extension stands for. Linear in the name.
inline result<model_format> model_format_of(const std::string& path) {
  using enum model_format;
  constexpr std::array<std::pair<std::string_view, model_format>, 13> known = {
      {{".json", json},
       {".dot", dot},
       {".gv", dot},
       {".aut", aut},
       {".mata", mata},
       {".att", openfst},
       {".fst", openfst},
       {".txt", openfst},
       {".mmd", mermaid},
       {".mermaid", mermaid},
       {".svg", svg},
       {".png", png},
       {".pdf", pdf}}};
  const std::string extension =
      detail::lower_case(std::filesystem::path(path).extension().string());
  const auto* found =
      std::ranges::find_if(known, [&](const auto& entry) { return entry.first == extension; });
  if (found == known.end()) {
    return error{
        "the extension must be .json, .dot, .aut, .mata, .att (OpenFst text), .mmd (Mermaid), "
        ".svg, .png or .pdf",
        path};
  }
  return found->second;
}

/// The format of a model file that starts with `head`, for the formats that have a mark. Linear in
/// `head`.
inline std::optional<model_format> model_format_in(std::string_view head) {
  const auto words = detail::split_words(head.substr(0, 200));
  const std::string first = words.empty() ? "" : detail::lower_case(words[0]);
  const auto has = [&](std::string_view part) { return head.find(part) != std::string_view::npos; };
  if (first.starts_with('{') && has(model_format_name)) {
    return model_format::json;
  }
  if ((first.starts_with("digraph") || first == "strict") && has("{")) {
    return model_format::dot;
  }
  if (first.starts_with("des(") ||
      (first == "des" && words.size() > 1 && words[1].starts_with('('))) {
    return model_format::aut;
  }
  return first.starts_with("@nfa") ? std::optional(model_format::mata) : std::nullopt;
}

}  // namespace tracefold::io
