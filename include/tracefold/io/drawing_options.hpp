#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include <tracefold/automata/graph_draft.hpp>
#include <tracefold/core/ids.hpp>

namespace tracefold::io {

/// What `draw` shows of a model.
struct drawing_options {
  /// Hides the transitions that were taken fewer times.
  count_type min_count = 0;
  /// Keeps only this event's transitions, and those within `radius` steps of them.
  std::optional<std::string> focus{};
  std::size_t radius = 1;
  /// The most arrows to lay out. Parallel transitions are one arrow.
  std::size_t max_arrows = 500;
  /// Whether to hide the rarest arrows beyond that, instead of refusing.
  bool fit = false;
  /// A colour for a transition or a state, or none, and a line that explains them.
  std::function<std::string(const edge&)> edge_colour{};
  std::function<std::string(state_id)> state_colour{};
  std::string legend{};
};

/// What `make_picture` has drawn.
struct picture {
  std::string dot;  ///< The text to give to `render`.
  std::size_t shown_states = 0;
  std::size_t shown_transitions = 0;
  /// Whether the model was too large, so that `drawing_options::fit` kept only its busiest arrows.
  bool is_cut_to_fit = false;
};

}  // namespace tracefold::io
