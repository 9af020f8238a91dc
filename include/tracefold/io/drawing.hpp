#pragma once

#include <string>
#include <utility>

#include <tracefold/io/detail/drawing/drawing.hpp>
#include <tracefold/io/dot.hpp>
#include <tracefold/io/saved_model.hpp>

namespace tracefold::io {

/// Draws a single model for a person to read. Parallel transitions share an arrow, whose width
/// shows how often it was taken, and a caption says what is hidden. A model with too many arrows
/// gives `errc::limit_exceeded`. State s has the id `s<s>`, and an arrow
/// `e<source>_<target>_<busiest event>`. Takes O(m log m), and O(m) for each step of the radius.
inline result<picture> make_picture(const saved_model& model, const drawing_options& options = {}) {
  detail::require(model.automata.members().size() == 1, "only one automaton can be drawn");
  return detail::drawing(model, options).write();
}

/// The same, for a caller who needs only the DOT text.
inline result<std::string> draw(const saved_model& model, const drawing_options& options = {}) {
  auto drawn = make_picture(model, options);
  return drawn ? detail::text_result(std::move(drawn->dot)) : drawn.error();
}

}  // namespace tracefold::io
