#pragma once

#include <string>
#include <utility>

#include <tracefold/io/aut.hpp>
#include <tracefold/io/detail/models/model_choice.hpp>
#include <tracefold/io/detail/models/model_text.hpp>
#include <tracefold/io/dot.hpp>
#include <tracefold/io/dot_reader.hpp>
#include <tracefold/io/drawing.hpp>
#include <tracefold/io/graphviz.hpp>
#include <tracefold/io/json.hpp>
#include <tracefold/io/mata.hpp>
#include <tracefold/io/mealy_names.hpp>
#include <tracefold/io/mermaid.hpp>
#include <tracefold/io/openfst.hpp>

namespace tracefold::io {

/// The bytes of a model file, or an error if it would be too large to open again. Only JSON and
/// pictures take an ensemble; for the rest, see `vote_product`. Linear, except for pictures, which
/// take the time of `render`.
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
  const auto head = input.peek(guessing_bytes);
  if (!head) {
    return head.error();
  }
  const auto format = detail::format_to_read(*head, input.name());
  if (!format || *format == model_format::json) {
    return format ? read_json(input) : input.fail(0, format.error());
  }
  auto automaton = *format == model_format::dot    ? read_dot(input)
                   : *format == model_format::aut  ? read_aut(input)
                   : *format == model_format::mata ? read_mata(input)
                                                   : detail::read_openfst_file(input);
  if (!automaton) {
    return automaton.error();
  }
  const event_naming naming = detail::naming_shown_by(automaton->events());
  const char* method = is_mealy(*automaton) ? "mealy" : "";
  return saved_model{.automata = std::move(*automaton), .method = method, .naming = naming};
}

/// The same from a path.
inline result<saved_model> load_model(const std::string& path) {
  auto input = open_file(path);
  return input ? read_model(*input) : input.error();
}

}  // namespace tracefold::io
