#pragma once

#include <cstdint>
#include <vector>

#include <tracefold/automata/graph_draft.hpp>
#include <tracefold/io/model_format.hpp>
#include <tracefold/traces/variants.hpp>

namespace tracefold::io {

/// What the boxes of a picture stand for.
enum class picture_view : std::uint8_t {
  automatic,  ///< `states` if the whole model fits, or has no counts. Otherwise `events`.
  states,     ///< The model's states, with events on the arrows.
  events,     ///< A map with a box for each event, and an arrow to each event that directly follows
              ///< it.
};

/// What the arrows of a picture say.
enum class arrow_figure : std::uint8_t {
  counts,     ///< How often they were taken.
  shares,     ///< Their share of all that leaves their box.
  durations,  ///< The median wait. It needs the times in `saved_model::profile`.
};

/// A remark on the arrow of one step, in the `events` view. That arrow is then always drawn.
struct step_note {
  std::optional<std::string> from;  ///< Absent for the start.
  std::optional<std::string> to;    ///< Absent for the end.
  std::string text;
  std::string colour;
};

/// How many arrows a picture has at most, unless its options say otherwise.
inline constexpr std::size_t default_arrows = 60;

/// What `draw` shows of a model.
struct drawing_options {
  /// Hides the arrows that were taken fewer times, unless an event that is this common needs them.
  count_type min_count = 0;
  /// Shows only what comes up to `radius` steps before and after this event.
  std::optional<std::string> focus{};
  std::size_t radius = 1;
  /// The level of detail: the most arrows, up to `max_picture_arrows`. If it is not set, that is
  /// `default_arrows`, and a model that has more also loses those that add little.
  std::optional<std::size_t> max_arrows{};
  /// A colour for a transition or a state, or none, and a line that explains them.
  std::function<std::string(const edge&)> edge_colour{};
  std::function<std::string(state_id)> state_colour{};
  std::string legend{};
  picture_view view = picture_view::automatic;
  arrow_figure figure = arrow_figure::counts;
  std::vector<step_note> notes{};
  /// The model's log, if it is at hand. The share of the cases that a map shows is then counted,
  /// and not estimated.
  const variants<std::string>* traces = nullptr;

  /// Whether any option asks to hide or rearrange something.
  [[nodiscard]] bool simplifies() const {
    return min_count != 0 || focus || max_arrows || view != picture_view::automatic ||
           figure != arrow_figure::counts;
  }
};

/// Whether a file of this format gets a picture, and not the whole model. DOT and Mermaid do if
/// `options` ask for anything. Takes O(1).
inline bool is_drawn(model_format format, const drawing_options& options) {
  return is_picture(format) ||
         ((format == model_format::dot || format == model_format::mermaid) && options.simplifies());
}

/// What `make_picture` has drawn.
struct picture {
  std::string dot;      ///< The text to give to `render`.
  std::string mermaid;  ///< The same as a Mermaid state diagram.
  std::size_t arrows = 0;
  bool is_whole = true;  ///< Whether nothing is hidden.
};

}  // namespace tracefold::io
