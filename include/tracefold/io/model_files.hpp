#pragma once

#include <string>
#include <utility>

#include <tracefold/io/aut.hpp>
#include <tracefold/io/detail/models/model_text.hpp>
#include <tracefold/io/dot.hpp>
#include <tracefold/io/dot_reader.hpp>
#include <tracefold/io/drawing.hpp>
#include <tracefold/io/graphviz.hpp>
#include <tracefold/io/json.hpp>
#include <tracefold/io/mata.hpp>
#include <tracefold/io/mermaid.hpp>
#include <tracefold/io/openfst.hpp>

namespace tracefold::io {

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
