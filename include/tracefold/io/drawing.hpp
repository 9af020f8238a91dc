#pragma once

#include <string>
#include <utility>

#include <tracefold/io/detail/drawing/drawing.hpp>
#include <tracefold/io/dot.hpp>
#include <tracefold/io/saved_model.hpp>

namespace tracefold::io {

/// Draws a model for a person to read, or the best member of an ensemble. All that it shows lies on
/// paths from a start to an end, and a caption says what is hidden. In the `states` view, state s
/// has the id `s<s>`, and an arrow `e<source>_<target>_<busiest event>`. It is an error only if an
/// option needs an event, counts or times that the model lacks. Takes O(m log m), and O(m) for each
/// step of the radius.
inline result<picture> make_picture(const saved_model& model, const drawing_options& options = {}) {
  const auto drawable = detail::check_drawable(model, options);
  return drawable ? result<picture>(detail::draw_picture(model, options)) : drawable.error();
}

/// The same, for a caller who needs only the DOT text.
inline result<std::string> draw(const saved_model& model, const drawing_options& options = {}) {
  auto drawn = make_picture(model, options);
  return drawn ? detail::text_result(std::move(drawn->dot)) : drawn.error();
}

}  // namespace tracefold::io
