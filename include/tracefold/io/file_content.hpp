#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/detail/models/file_marks.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io {

/// What a file holds, if it is of a kind that tracefold writes.
enum class file_content : std::uint8_t {
  other,          ///< Anything else, such as a log.
  json_model,     ///< tracefold's own format.
  dot_model,      ///< Graphviz's DOT.
  aut_model,      ///< The Aldebaran format.
  mata_model,     ///< Mata's format.
  openfst_model,  ///< OpenFst's text. It has no mark, so the shape of its rows decides.
  tail_table,     ///< A saved `tail_table`.
  symbol_table,   ///< The names that go with OpenFst's text.
  picture,        ///< SVG, PNG, PDF or Mermaid.
  cpp_header,     ///< A checker from `write_cpp_header`.
  report,         ///< A JUnit report, or the text of `write_templates`.
};

/// Whether `content` is a model that `read_model` can read.
constexpr bool is_model(file_content content) {
  return content >= file_content::json_model && content <= file_content::openfst_model;
}

/// What a file holds, judged by `head`, which is its first `guessing_bytes` bytes or all of it.
/// Linear in `head`.
inline file_content content_of(std::string_view head) {
  using enum file_content;
  const std::string_view text = detail::without_leading_comments(head);
  const std::string start = detail::lower_case(text.substr(0, 1000));
  const auto starts_with = [&](std::string_view first, std::string_view second) {
    return start.starts_with(first) &&
           detail::trimmed(std::string_view(start).substr(first.size())).starts_with(second);
  };
  const bool has_svg = start.starts_with('<') && start.find("<svg") != std::string::npos;
  const bool opens_graph = (start.starts_with("digraph") || starts_with("strict", "digraph") ||
                            starts_with("graph", "{")) &&
                           start.find('{') != std::string::npos;
  const std::array<std::pair<bool, file_content>, 9> marks = {{
      {head.starts_with(detail::generated_header_mark), cpp_header},
      {detail::has_json_format(text, "tracefold-model"), json_model},
      {detail::has_json_format(text, "tracefold-tails"), tail_table},
      {opens_graph, dot_model},
      {head.starts_with(detail::templates_mark) ||
           (start.starts_with("<?xml") &&
            start.find("<testsuite name=\"tracefold") != std::string::npos),
       report},
      {starts_with("des", "(") && start.find(',') < start.find('\n'), aut_model},
      {start.starts_with("@nfa"), mata_model},
      {starts_with("<eps>", "0"), symbol_table},
      {has_svg || start.starts_with("statediagram") || start.starts_with("%pdf-") ||
           start.starts_with("\x89png"),
       picture},
  }};
  for (const auto& [has_mark, content] : marks) {
    if (has_mark) {
      return content;
    }
  }
  return detail::looks_like_openfst(detail::file_head(head)) ? openfst_model : other;
}

/// `content` in words, such as "a tail table".
constexpr std::string_view name_of(file_content content) {
  return is_model(content)                       ? "a model"
         : content == file_content::tail_table   ? "a tail table"
         : content == file_content::symbol_table ? "a symbol table"
         : content == file_content::cpp_header   ? "a generated header"
         : content == file_content::picture      ? "a picture"
         : content == file_content::report       ? "a report or a list of templates"
                                                 : "a log or some other text";
}

}  // namespace tracefold::io
