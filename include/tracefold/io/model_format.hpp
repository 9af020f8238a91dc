#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/core/error.hpp>
#include <tracefold/io/file_content.hpp>

namespace tracefold::io {

/// The formats in which a model can be written.
enum class model_format : std::uint8_t {
  json,
  dot,
  aut,
  mata,
  openfst,
  mermaid,
  cpp_header,
  svg,
  png,
  pdf
};

/// Whether Graphviz has to lay the format out. Takes O(1).
constexpr bool is_picture(model_format format) { return format >= model_format::svg; }

/// The format that a file name's extension stands for. Linear in the name.
inline result<model_format> model_format_of(const std::string& path) {
  using enum model_format;
  constexpr std::array<std::pair<std::string_view, model_format>, 12> known = {
      {{".json", json},
       {".dot", dot},
       {".gv", dot},
       {".aut", aut},
       {".mata", mata},
       {".att", openfst},
       {".mmd", mermaid},
       {".mermaid", mermaid},
       {".hpp", cpp_header},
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
        ".hpp (a C++ checker), .svg, .png or .pdf",
        path, 0, errc::wrong_file};
  }
  return found->second;
}

/// The format of a model file that starts with `head`, if its content shows one. Linear in `head`.
inline std::optional<model_format> model_format_in(std::string_view head) {
  constexpr std::array formats = {model_format::json, model_format::dot, model_format::aut,
                                  model_format::mata, model_format::openfst};
  const file_content content = content_of(head);
  const std::size_t place =
      static_cast<std::size_t>(content) - static_cast<std::size_t>(file_content::json_model);
  return is_model(content) ? std::optional(formats[place]) : std::nullopt;
}

}  // namespace tracefold::io
