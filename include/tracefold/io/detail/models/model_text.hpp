#pragma once

#include <string>

#include <tracefold/io/aut.hpp>
#include <tracefold/io/cpp_header.hpp>
#include <tracefold/io/dot.hpp>
#include <tracefold/io/drawing.hpp>
#include <tracefold/io/drawing_options.hpp>
#include <tracefold/io/graphviz.hpp>
#include <tracefold/io/json.hpp>
#include <tracefold/io/mata.hpp>
#include <tracefold/io/mealy_names.hpp>
#include <tracefold/io/mermaid.hpp>
#include <tracefold/io/model_format.hpp>
#include <tracefold/io/openfst.hpp>

namespace tracefold::io::detail {

inline result<std::string> model_text(const saved_model& model, model_format format,
                                      const drawing_options& drawing, const stop_signal& stop) {
  if (format == model_format::json) {
    return detail::text_result(write_json(model));
  }
  if (is_drawn(format, drawing)) {
    const auto drawn = make_picture(model, drawing);
    if (!drawn || !is_picture(format)) {
      return drawn ? detail::text_result(format == model_format::dot ? drawn->dot : drawn->mermaid)
                   : drawn.error();
    }
    return render(drawn->dot,
                  format == model_format::svg   ? "svg"
                  : format == model_format::png ? "png"
                                                : "pdf",
                  stop);
  }
  detail::require(model.automata.members().size() == 1, "only JSON holds an ensemble");
  const nfa<std::string>& automaton = model.automata.best_member();
  switch (format) {
    case model_format::dot:
      if (model.method == "mealy" && is_mealy(automaton)) {
        return detail::text_result(write_mealy_dot(automaton));
      }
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
      return write_cpp_header(automaton, "model", {.control = {stop}});
  }
}

}  // namespace tracefold::io::detail
