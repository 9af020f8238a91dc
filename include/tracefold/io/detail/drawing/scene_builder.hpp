#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/drawing/model_flows.hpp>
#include <tracefold/io/detail/drawing/scene.hpp>
#include <tracefold/io/detail/drawing/simplify.hpp>
#include <tracefold/io/wording.hpp>

namespace tracefold::io::detail {

/// The most lines of events on one arrow.
inline constexpr std::size_t most_names = 6;

/// Turns the shown arrows of a flow into a scene, and notes what its legend has to explain.
class scene_builder {
 public:
  /// `whole` is the flow before any focus, for its totals.
  scene_builder(const flow& part, const flow& whole, const saved_model& saved,
                const drawing_options& options)
      : flow_(part),
        events_(saved.automata.events()),
        options_(options),
        leaving_(whole.totals(&flow_arrow::from)) {
    for (const flow_arrow& one : whole.arrows) {
      all_time_ += one.time;
    }
    for (const flow_arrow& one : part.arrows) {
      if (one.is_shown) {
        shown_.push_back(&one);
        heaviest_ = std::max(heaviest_, part.needs_line(one) ? amount_of(one) : 0);
        slowest_ = std::max(slowest_, one.time);
      }
    }
    sort_falling(shown_,
                 [](const flow_arrow* one) { return std::pair(one->is_on_main_path, one->count); });
    for (const flow_arrow* one : shown_) {
      if (part.needs_line(*one)) {
        outgoing_[one->from].push_back(one);
        ++entries_[one->to];
      } else {
        inner_[one->from] = one;
      }
    }
  }

  /// The scene, with the legend as its caption.
  scene build() {
    for (const std::uint32_t box : reading_order()) {
      if (!holder_.contains(box)) {
        flow_.is_map&& box >= flow::first_box ? add_event_box(box) : add_plain_box(box);
      }
    }
    for (const flow_arrow* one : shown_) {
      if (flow_.needs_line(*one) && !is_folded(*one)) {
        add_line(*one);
      }
    }
    constexpr std::array<const char*, 3> figures = {
        "Numbers say how often.", "Percentages are shares of all that leaves a box.",
        "Times are median waits, and wider arrows take more time in all."};
    scene_.caption =
        flow_.is_map
            ? "A box is an event, and an arrow leads to the next."
            : "A circle is a state, and an arrow an event. A run may end at a double line.";
    append(scene_.caption,
           has_counts() ? concat(' ', figures[static_cast<std::size_t>(options_.figure)]) : "",
           flow_.is_estimated ? " They are estimated from the model." : "");
    for (const std::string_view remark : remarks_) {
      append(scene_.caption, ' ', remark);
    }
    return std::move(scene_);
  }

 private:
  static constexpr std::string_view slow_colour = "#c62828";

  [[nodiscard]] bool has_counts() const { return leaving_[flow::start] != 0; }
  [[nodiscard]] double amount_of(const flow_arrow& one) const {
    return options_.figure == arrow_figure::durations ? one.time : static_cast<double>(one.count);
  }
  [[nodiscard]] bool is_bottleneck(const flow_arrow& one) const {
    return one.count != 0 && one.time > 0 &&
           (one.time == slowest_ || one.time > bottleneck_share * all_time_) &&
           options_.notes.empty();
  }
  [[nodiscard]] bool is_focus(event_id event) const { return options_.focus == events_[event]; }

  /// The shown boxes from top to bottom, by their longest ways from the start that take no arrow
  /// back.
  [[nodiscard]] std::vector<std::uint32_t> reading_order() {
    std::vector<std::uint32_t> finished;
    std::map<std::uint32_t, std::size_t> tried = {{flow::start, 0}};
    for (std::vector path = {flow::start}; !path.empty();) {
      if (const auto& arrows = outgoing_[path.back()]; tried[path.back()] == arrows.size()) {
        finished.push_back(path.back());
        path.pop_back();
      } else if (const std::uint32_t next = arrows[tried[path.back()]++]->to;
                 tried.emplace(next, 0).second) {
        path.push_back(next);
      }
    }
    std::map<std::uint32_t, int> depth;
    std::set<std::uint32_t> placed;
    for (auto box = finished.rbegin(); box != finished.rend(); ++box) {
      placed.insert(*box);
      for (const flow_arrow* one : outgoing_[*box]) {
        depth[one->to] =
            placed.contains(one->to) ? depth[one->to] : std::max(depth[one->to], depth[*box] + 1);
      }
    }
    sort_falling(finished, [&](std::uint32_t box) { return -depth[box]; });
    return finished;
  }

  /// Whether `one` joins two events that a large map shows in one box, since it shows nothing else
  /// between them.
  [[nodiscard]] bool is_folded(const flow_arrow& one) const {
    constexpr std::size_t few_boxes = 10;
    return flow_.is_map && outgoing_.size() > few_boxes && !options_.focus &&
           options_.figure != arrow_figure::durations && one.from >= flow::first_box &&
           one.to >= flow::first_box && outgoing_.at(one.from).size() == 1 &&
           entries_.at(one.to) == 1 && !one.is_shortcut && one.note.empty() && !is_bottleneck(one);
  }

  [[nodiscard]] std::string figure_of(const flow_arrow& one, count_type count) const {
    if (!has_counts() || one.is_shortcut || count == 0) {
      return "";
    }
    if (options_.figure == arrow_figure::durations) {
      return one.waits.count() == 0 ? "" : duration_text(one.waits.median());
    }
    return options_.figure == arrow_figure::counts
               ? count_text(count)
               : percent_text(static_cast<double>(count) /
                              static_cast<double>(leaving_[flow_.original(one.from)]));
  }

  [[nodiscard]] std::string time_text(const flow_arrow& one) {
    if (!is_bottleneck(one)) {
      return "";
    }
    remarks_.insert("Red: where most of the time goes.");
    return concat("\n", percent_text(one.time / all_time_), " of all time,\n",
                  duration_text(one.time / static_cast<double>(one.count)), " on average");
  }

  [[nodiscard]] bool is_on_main_path(std::uint32_t box) const {
    return std::ranges::any_of(shown_, [box](const flow_arrow* one) {
      return one->is_on_main_path && (one->from == box || one->to == box);
    });
  }

  void add_plain_box(std::uint32_t box) {
    const auto cases = [&](count_type count) {
      return has_counts() ? concat(": ", count_text(count), count == 1 ? " case" : " cases") : "";
    };
    scene::box made{.id = box == flow::start ? "start" : "end",
                    .form = box == flow::start ? scene::shape::start : scene::shape::end,
                    .is_on_main_path = is_on_main_path(box)};
    if (box < flow::first_box) {
      made.text = (box == flow::start ? "Start" : "End") +
                  (options_.focus ? "" : cases(leaving_[flow::start]));
      made.fill = box == flow::start ? "#e3f3e4" : "#eeeeee";
    } else {
      const state_id state = box - flow::first_box;
      const flow_arrow* ending = inner_.contains(box) ? inner_.at(box) : nullptr;
      made.id = concat('s', state);
      made.form = ending != nullptr ? scene::shape::end_state : scene::shape::state;
      made.text = concat(++numbered_, ending != nullptr && ending->count != 0
                                          ? concat("\nends: ", count_text(ending->count))
                                          : "");
      made.fill = options_.state_colour ? options_.state_colour(state) : "";
    }
    holder_[box] = made.id;
    scene_.boxes.push_back(std::move(made));
  }

  void add_event_box(std::uint32_t first) {
    scene::box made{.id = concat('b', first - flow::first_box),
                    .form = scene::shape::event,
                    .fill = "#f4f8fc",
                    .is_on_main_path = is_on_main_path(first)};
    for (std::uint32_t box = first;; box = outgoing_[box][0]->to) {
      const event_id event = flow_.original(box) - flow::first_box;
      holder_[box] = made.id;
      append(
          made.text, drawn_name(events_[event]),
          options_.focus && !is_focus(event) ? "" : concat("  (", count_text(leaving_[box]), ')'),
          '\n');
      if (inner_.contains(box)) {
        const flow_arrow& again = *inner_.at(box);
        append(made.text, "again at once: ", figure_of(again, again.count), time_text(again),
               again.note.empty() ? "" : "\n", again.note, '\n');
        made.fill = is_bottleneck(again) ? "#fbe0e0" : made.fill;
      }
      made.is_marked |= is_focus(event);
      made.fill = is_focus(event) ? "#ffe9a8" : made.fill;
      if (!is_folded(*outgoing_[box][0])) {
        break;
      }
      remarks_.insert("Events in one box follow each other.");
    }
    made.text.pop_back();
    scene_.boxes.push_back(std::move(made));
  }

  /// The events of an arrow between states, each with its figure.
  [[nodiscard]] std::string events_text(const flow_arrow& one) const {
    std::vector<edge> edges = one.edges;
    sort_falling(edges, [this](const edge& step) { return is_focus(step.event); });
    const std::size_t named = edges.size() > most_names ? most_names - 1 : edges.size();
    std::string text;
    for (const edge& step : std::span(edges).first(named)) {
      const std::string figure = options_.figure == arrow_figure::durations && !text.empty()
                                     ? ""
                                     : figure_of(one, step.count);
      append(text, text.empty() ? "" : "\n", drawn_name(events_[step.event]),
             figure.empty() ? "" : concat(" (", figure, ')'));
    }
    return named == edges.size() ? text : concat(text, "\nand ", edges.size() - named, " more");
  }

  void add_line(const flow_arrow& one) {
    const bool is_untaken = has_counts() && one.count == 0 && !one.is_shortcut;
    const bool has_focus =
        std::ranges::any_of(one.edges, [this](const edge& step) { return is_focus(step.event); });
    scene::line made{holder_.at(one.from),
                     holder_.at(one.to),
                     concat('a', scene_.lines.size()),
                     one.edges.empty() ? figure_of(one, one.count) : events_text(one),
                     has_focus            ? "#0072b2"
                     : is_bottleneck(one) ? std::string(slow_colour)
                                          : one.colour,
                     one.is_shortcut  ? 0
                     : heaviest_ == 0 ? 0.1
                                      : std::sqrt(amount_of(one) / heaviest_),
                     one.is_on_main_path && has_counts(),
                     one.is_shortcut || is_untaken};
    append(made.text, time_text(one), one.note.empty() ? "" : "\n", one.note);
    if (!one.edges.empty()) {
      made.id = concat('e', one.edges[0].source, '_', one.edges[0].target, '_', one.edges[0].event);
    }
    if (made.is_broken) {
      remarks_.insert(one.is_shortcut ? "Dashed: any number of steps that are not shown."
                                      : "Dashed: no good run takes it.");
    }
    if (!options_.edge_colour && !flow_.is_map && made.colour == raised_colour) {
      remarks_.insert("Orange: events around which the model looks further ahead.");
    }
    scene_.lines.push_back(std::move(made));
  }

  const flow& flow_;
  const alphabet<std::string>& events_;
  const drawing_options& options_;
  std::vector<count_type> leaving_;
  std::vector<const flow_arrow*> shown_;  // The main path first, and then by count.
  std::map<std::uint32_t, std::vector<const flow_arrow*>> outgoing_;
  std::map<std::uint32_t, std::size_t> entries_;
  std::map<std::uint32_t, const flow_arrow*> inner_;  // What a box notes in place of an arrow.
  std::map<std::uint32_t, std::string> holder_;       // The id of the drawn box that holds each.
  std::set<std::string_view> remarks_;
  double all_time_ = 0;
  double slowest_ = 0;
  double heaviest_ = 0;
  std::size_t numbered_ = 0;
  scene scene_;
};

}  // namespace tracefold::io::detail
