#pragma once

#include <string>

#include <tracefold/io/detail/drawing/drawing.hpp>
#include <tracefold/io/dot.hpp>
#include <tracefold/io/saved_model.hpp>

namespace tracefold::io {

/// A single model as DOT for a person: parallel transitions joined, with counts, widths by
/// frequency, marks, and a caption that says what is hidden. Too large a model is an error that
/// gives advice. State s has the id `s<s>`, and an arrow `e<source>_<target>_<busiest event>`.
/// Takes O(m log m), and O(m) for each step of the radius.
inline result<std::string> draw(const saved_model& model, const drawing_options& options = {}) {
  detail::require(model.automata.members().size() == 1, "only one automaton can be drawn");
  return detail::drawing(model, options).write();
}

}  // namespace tracefold::io
