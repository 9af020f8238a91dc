#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <tracefold/detail/sorting.hpp>
#include <tracefold/io/detail/models/dot_labels.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/detail/text/unicode.hpp>
#include <tracefold/io/drawing_options.hpp>
#include <tracefold/io/saved_model.hpp>

namespace tracefold::io::detail {

/// Chooses what to show of a model, and writes it as DOT for a person to read.
class drawing {
 public:
  drawing(const saved_model& model, const drawing_options& options)
      : saved_(model), model_(model.automata.best_member()), options_(options) {}

  result<picture> write() {
    if (const auto known =
            options_.focus ? require_event(*options_.focus, model_.events()) : result<>();
        !known) {
      return fault(errc::invalid_option, known.error().cause, {"focus"});
    }
    join_parallel_edges();
    if (options_.min_count != 0 && heaviest_ == 0 && model_.transition_count() != 0 &&
        model_.structure().arcs()[0].count == 0) {
      return fault(errc::no_counts,
                   "the model has no counts, so its rare transitions cannot be hidden");
    }
    if (arrows_.size() > options_.max_arrows) {
      tracefold::detail::sort_falling(arrows_, &arrow::count);
      if (!options_.fit) {
        return too_large();
      }
      hidden_notes_.push_back(
          concat("too large to draw whole: only the ", options_.max_arrows, " busiest arrows"));
      arrows_.resize(options_.max_arrows);
      is_cut_to_fit_ = true;
    }
    // Long labels stretch a row, so with them the picture runs downwards.
    const auto long_names = std::ranges::count_if(
        model_.events(), [](const std::string& name) { return name.size() > 12; });
    out_ = concat("digraph model {\nrankdir=",
                  3 * static_cast<std::size_t>(long_names) > model_.events().size() ? "TB" : "LR");
    out_ +=
        "; nodesep=0.3; ranksep=0.35; pad=0.2; fontname=Helvetica; "
        "fontsize=11; fontcolor=\"#555555\";\n"
        "node [shape=circle, style=filled, fillcolor=white, color=\"#333333\", fontname=Helvetica, "
        "fontsize=11, width=0.35, margin=0.02];\n"
        "edge [color=\"#666666\", fontname=Helvetica, fontsize=11, arrowsize=0.7];\n";
    write_states();
    std::ranges::for_each(arrows_, [this](const arrow& one) { write_arrow(one); });
    write_caption();
    return picture{out_ + "}\n", shown_states_, shown_transitions_, is_cut_to_fit_};
  }

 private:
  struct arrow {
    std::vector<edge> edges;
    std::string colour;
    count_type count = 0;
  };
  static constexpr std::string_view sensitive_colour = "#d55e00";

  [[nodiscard]] bool is_sensitive(event_id event) const {
    const auto& horizons = saved_.tail_horizons;
    return horizons && horizons->k_for.contains(model_.events()[event]) &&
           horizons->k_for.at(model_.events()[event]) > horizons->k;
  }

  /// Each state's distance from the focused event, by the transitions that are common enough.
  [[nodiscard]] std::vector<std::size_t> distances(event_id focus) const {
    std::vector<std::size_t> distance(model_.state_count(), SIZE_MAX);
    for (std::size_t round = 0; round < options_.radius; ++round) {
      bool grew = false;
      model_.structure().for_each_edge([&](const edge& step) {
        if (step.count >= options_.min_count &&
            (step.event == focus ||
             std::min(distance[step.source], distance[step.target]) < round)) {
          for (const state_id end : {step.source, step.target}) {
            grew |= std::exchange(distance[end], std::min(distance[end], round)) == SIZE_MAX;
          }
        }
      });
      round = grew ? round : SIZE_MAX - 1;
    }
    return distance;
  }

  void join_parallel_edges() {
    const event_id focus = options_.focus ? *model_.events().find(*options_.focus) : no_id;
    const auto distance =
        options_.focus ? distances(focus) : std::vector<std::size_t>(model_.state_count());
    std::map<std::tuple<state_id, state_id, std::string>, arrow> joined;
    model_.structure().for_each_edge([&](const edge& step) {
      if (step.count >= options_.min_count &&
          (step.event == focus ||
           std::min(distance[step.source], distance[step.target]) != SIZE_MAX)) {
        const std::string colour =
            options_.edge_colour ? options_.edge_colour(step)
                                 : std::string(is_sensitive(step.event) ? sensitive_colour : "");
        arrow& one = joined[{step.source, step.target, colour}];
        one.edges.push_back(step);
        one.colour = colour;
        heaviest_ = std::max(heaviest_, one.count += step.count);
      }
    });
    for (auto& [ends, one] : joined) {
      tracefold::detail::sort_falling(one.edges, &edge::count);
      arrows_.push_back(std::move(one));
    }
    if (options_.min_count > 1) {
      hidden_notes_.push_back(concat("only those taken at least ", options_.min_count, " times"));
    }
    if (options_.focus) {
      hidden_notes_.push_back(
          concat("only those within ", options_.radius, " of ", quote(*options_.focus)));
    }
  }

  [[nodiscard]] error too_large() const {
    const count_type enough = arrows_[options_.max_arrows / 3].count + 1;
    return fault(
        errc::limit_exceeded,
        concat("the picture would have ", arrows_.size(), " arrows over ",
               counted(model_.events().size(), "distinct event"), ", and more than ",
               options_.max_arrows, " cannot be laid out or read",
               heaviest_ >= enough ? concat("; a minimum count of ", enough, " leaves few enough")
                                   : ""),
        {"min_count", "focus"});
  }

  void write_states() {
    std::set<state_id> shown;
    for (const arrow& one : arrows_) {
      shown.insert({one.edges[0].source, one.edges[0].target});
    }
    for (state_id state = 0; hidden_notes_.empty() && state < model_.state_count() &&
                             shown.size() < 2 * options_.max_arrows;
         ++state) {
      if (model_.is_initial(state) || model_.is_accepting(state)) {
        shown.insert(state);
      }
    }
    shown_states_ = shown.size();
    for (const state_id state : shown) {
      const bool is_merged = std::ranges::binary_search(saved_.merged_states, state);
      const std::string colour = options_.state_colour ? options_.state_colour(state)
                                 : is_merged           ? "#c8ecd4"
                                                       : "";
      has_merged_ |= is_merged;
      append(out_, state, " [id=s", state, model_.is_accepting(state) ? ", shape=doublecircle" : "",
             colour.empty() ? "" : concat(", fillcolor=\"", colour, '"'), "];\n");
      if (model_.is_initial(state)) {
        append(out_, "start", state, " [shape=point, width=0.08, fillcolor=black];\nstart", state,
               " -> ", state, ";\n");
      }
    }
  }

  void write_arrow(const arrow& one) {
    constexpr std::size_t most_names = 6;
    constexpr std::size_t longest_name = 200;
    std::string label;
    for (const edge& step : std::span(one.edges).first(std::min(most_names, one.edges.size()))) {
      std::string_view rest = model_.events()[step.event];
      const char* start = rest.data();
      for (std::size_t i = 0; i < longest_name && !rest.empty(); ++i) {
        take_character(rest);
      }
      append(label, label.empty() ? "" : "\\n", dot_escape(printable({start, rest.data()})),
             rest.empty() ? "" : "...", step.count == 0 ? "" : concat(" (", step.count, ')'));
      has_sensitive_ |= is_sensitive(step.event);
    }
    append(label, one.edges.size() > most_names
                      ? concat("\\nand ", one.edges.size() - most_names, " more")
                      : "");
    const edge& first = one.edges[0];
    const double share =
        heaviest_ == 0 ? 0.1
                       : std::sqrt(static_cast<double>(one.count) / static_cast<double>(heaviest_));
    const auto tenths = static_cast<unsigned>(7 + 30 * share);
    append(out_, first.source, " -> ", first.target, " [id=e", first.source, '_', first.target, '_',
           first.event, ", label=\"", label, "\", penwidth=", tenths / 10, '.', tenths % 10,
           one.colour.empty()
               ? ""
               : concat(", color=\"", one.colour, "\", fontcolor=\"", one.colour, '"'),
           "];\n");
    shown_transitions_ += one.edges.size();
  }

  void write_caption() {
    std::string caption =
        concat(model_.state_count(), " states, ", model_.transition_count(), " transitions.");
    append(caption, has_sensitive_ ? " Orange: events with a higher k." : "",
           has_merged_ ? " Green: merged by reduction." : "", options_.legend.empty() ? "" : " ",
           options_.legend);
    if (shown_transitions_ != model_.transition_count()) {
      append(caption, " Hidden: ", model_.transition_count() - shown_transitions_,
             " transitions and ", model_.state_count() - shown_states_, " states");
      for (const std::string& note : hidden_notes_) {
        append(caption, "; ", note);
      }
      caption += '.';
    }
    append(out_, "label=\"", dot_escape(caption), "\";\n");
  }

  const saved_model& saved_;
  const nfa<std::string>& model_;
  const drawing_options& options_;
  std::vector<arrow> arrows_;
  std::vector<std::string> hidden_notes_;
  count_type heaviest_ = 0;
  std::size_t shown_states_ = 0;
  std::size_t shown_transitions_ = 0;
  bool has_sensitive_ = false;
  bool has_merged_ = false;
  bool is_cut_to_fit_ = false;
  std::string out_;
};

}  // namespace tracefold::io::detail
