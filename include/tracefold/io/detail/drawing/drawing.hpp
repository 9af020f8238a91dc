#pragma once

#include <span>

#include <tracefold/io/detail/drawing/caption.hpp>
#include <tracefold/io/detail/drawing/focus.hpp>
#include <tracefold/io/detail/drawing/scene_builder.hpp>
#include <tracefold/io/detail/drawing/scene_text.hpp>

namespace tracefold::io::detail {

/// An error if an option needs what the model does not have.
inline result<> check_drawable(const saved_model& saved, const drawing_options& options) {
  const nfa<std::string>& model = saved.automata.best_member();
  if (const auto known = options.focus ? require_event(*options.focus, model.events()) : result<>();
      !known) {
    return fault(errc::invalid_option, known.error().cause, {"focus"});
  }
  if (!model.has_counts() && model.transition_count() != 0 &&
      (options.min_count > 1 || options.view == picture_view::events)) {
    return fault(errc::no_counts,
                 options.min_count > 1
                     ? "the model has no counts, so its rare transitions cannot be hidden"
                     : "the model has no counts, so only its states can be drawn");
  }
  const auto has_waits = [](const log_step<std::string>& step) { return step.waits.count() != 0; };
  if (options.figure == arrow_figure::durations &&
      (!saved.profile || std::ranges::none_of(saved.profile->steps, has_waits))) {
    return fault(errc::no_counts,
                 "the model has no durations, which only the default method keeps, and only of a "
                 "log with times");
  }
  return {};
}

/// The flow in the view that `options` ask for, or else in the one that suits the model.
inline flow flow_to_draw(const saved_model& saved, const drawing_options& options) {
  const nfa<std::string>& model = saved.automata.best_member();
  const bool may_be_map = options.view == picture_view::automatic && model.has_counts() &&
                          saved.method != "mealy" && !options.edge_colour;
  const std::size_t room = options.max_arrows.value_or(default_arrows);
  if (options.view == picture_view::events ||
      (may_be_map && (options.focus || model.transition_count() > 3 * room))) {
    return event_flow(saved, options);
  }
  flow states = state_flow(saved, options);
  // An event's name stands on each of its arrows, so even few arrows can hold too much text.
  constexpr std::size_t letters_per_arrow = 25;
  std::size_t lines = 0;
  std::size_t letters = 0;
  for (const flow_arrow& one : states.arrows) {
    lines += states.needs_line(one) ? 1U : 0U;
    for (const edge& step : std::span(one.edges).first(std::min(one.edges.size(), most_names))) {
      letters += model.events()[step.event].size();
    }
  }
  return may_be_map && (lines > room || letters > letters_per_arrow * room)
             ? event_flow(saved, options)
             : states;
}

inline picture draw_picture(const saved_model& saved, drawing_options options) {
  const nfa<std::string>& model = saved.automata.best_member();
  options.min_count = model.has_counts() && options.min_count > 1 ? options.min_count : 0;
  const flow whole = flow_to_draw(saved, options);
  const count_type cases = total_count(model.structure().initial());
  flow part =
      options.focus ? focused(whole, model.events().id_of(*options.focus), options.radius) : whole;
  const count_type cases_in_focus =
      options.focus && whole.is_map
          ? whole.totals(&flow_arrow::to)[flow::first_box + model.events().id_of(*options.focus)]
          : cases;
  simplifier(part, options, std::min(cases, cases_in_focus)).run();
  scene drawn = scene_builder(part, whole, saved, options).build();
  constexpr std::size_t caption_width = 84;
  std::string caption = drawn.lines.empty() ? "The model accepts no such run."
                                            : coverage_text(part, model.events(), options, cases,
                                                            total_count(model.structure().arcs()));
  if (!whole.is_map) {
    append(caption, " The model has ", counted(model.state_count(), "state"), '.');
  }
  if (const std::size_t members = saved.automata.members().size(); members > 1) {
    append(caption, " This is the best of ", members, " models that vote.");
  }
  append(caption, '\n', drawn.caption, options.legend.empty() ? "" : " ", options.legend);
  drawn.caption = wrapped(trimmed(caption), caption_width);
  return {dot_of(drawn), mermaid_of(drawn), drawn.lines.size(),
          !options.focus && std::ranges::all_of(part.arrows, &flow_arrow::is_shown)};
}

}  // namespace tracefold::io::detail
