#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <tracefold/io/aut.hpp>
#include <tracefold/io/dot.hpp>
#include <tracefold/io/dot_reader.hpp>
#include <tracefold/io/drawing.hpp>
#include <tracefold/io/graphviz.hpp>
#include <tracefold/io/json.hpp>
#include <tracefold/io/mata.hpp>
#include <tracefold/io/mermaid.hpp>
#include <tracefold/io/openfst.hpp>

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

namespace detail {

inline result<std::string> model_text(const saved_model& model, model_format format,
                                      const drawing_options& drawing, const stop_signal& stop) {
  if (format == model_format::json) {
    return detail::text_result(write_json(model));
  }
  detail::require(model.automata.members().size() == 1, "only JSON holds an ensemble");
  const nfa<std::string>& automaton = model.automata.best_member();
  switch (format) {
    case model_format::dot:
      return detail::text_result(write_dot(
          automaton.initial_count() == 0 ? detail::with_one_start(automaton) : automaton));
    case model_format::aut:
      return detail::text_result(write_aut(automaton));
    case model_format::mata:
      return detail::text_result(write_mata(automaton));
    case model_format::openfst:
      return detail::text_result(write_openfst(automaton));
    case model_format::mermaid:
      return detail::text_result(write_mermaid(automaton));
    default:
      const auto dot = draw(model, drawing);
      return dot ? render(*dot,
                          format == model_format::svg   ? "svg"
                          : format == model_format::png ? "png"
                                                        : "pdf",
                          stop)
                 : dot;
  }
}

}  // namespace detail

/// The bytes of a model file, or an error if it would be too large to open again. Only JSON holds
/// an ensemble; for the rest, see `vote_product`. Linear, but for pictures.
inline result<std::string> write_model(const saved_model& model, model_format format,
                                       const drawing_options& drawing = {},
                                       const stop_signal& stop = {}) {
  for (const auto& member : model.automata.members()) {
    if (const auto fits = check_model_size(0, member.state_count()); !fits) {
      return fits.error();
    }
  }
  auto text = detail::model_text(model, format, drawing, stop);
  const auto fits = check_model_size(text ? text->size() : 0);
  return fits ? std::move(text) : fits.error();
}

/// Reads a model in the format that its content shows, or else its name. The same cost as that
/// format's reader.
inline result<saved_model> read_model(source& input) {
  if (input.size() > max_model_bytes) {
    return input.fail(0, detail::too_long("the file", max_model_bytes));
  }
  const auto head = input.peek(4096);
  if (!head) {
    return head.error();
  }
  const auto named = model_format_of(input.name());
  const model_format format = model_format_in(*head).value_or(named ? *named : model_format::json);
  if (format == model_format::json) {
    return read_json(input);
  }
  auto automaton =
      format == model_format::dot    ? read_dot(input)
      : format == model_format::aut  ? read_aut(input)
      : format == model_format::mata ? read_mata(input)
      : format == model_format::openfst
          ? read_openfst(input)
          : input.fail(0, "a picture cannot be read back; save the model as .json too");
  if (!automaton) {
    return automaton.error();
  }
  return saved_model{std::move(*automaton)};
}

/// The same from a path.
inline result<saved_model> load_model(const std::string& path) {
  auto input = open_file(path);
  return input ? read_model(*input) : input.error();
}

}  // namespace tracefold::io
