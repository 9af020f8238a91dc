#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/logs/column_finder.hpp>
#include <tracefold/io/event_record.hpp>
#include <tracefold/io/log_options.hpp>
#include <tracefold/io/mealy_names.hpp>
#include <tracefold/io/summary.hpp>

namespace tracefold::io::detail {

/// Which of a table's columns, or an object's fields, hold what.
class columns {
 public:
  static result<columns> choose(std::span<const std::string> names, const read_options& options) {
    columns chosen;
    column_finder find(names);
    // FlexFringe calls the case `id`, the event `symb` and the label `type`.
    const bool has_symb = !find.named("symb").empty();
    chosen.cases_ = {
        find.one({"case", "case_column", true}, options.case_column,
                 {{"case:concept:name"}, {"case", "caseid"}, {has_symb ? "id" : "case"}})
            .value_or(0)};
    for (const std::string& name : options.more_case_columns) {
      chosen.cases_.push_back(find.one({"case", "case_column", true}, name).value_or(0));
    }
    chosen.where_ = find.one({"selecting", "where_column", false}, options.where_column);
    chosen.where_value_ = options.where_value;
    for (const std::string& name :
         options.event_columns.empty() ? std::vector<std::string>(1) : options.event_columns) {
      chosen.events_.push_back(find.one({"event", "event_columns", true}, name,
                                        {{"concept:name"}, {"activity", "event"}, {"symb"}})
                                   .value_or(0));
    }
    chosen.response_ = find.one({"response", "response_column", false}, options.response_column);
    constexpr column_role label_role{"label", "label_column", false};
    const bool is_typed = !find.problem() && column_key(names[chosen.events_[0]]) == "symb";
    chosen.label_ = is_typed ? find.one(label_role, options.label_column, {{"type"}})
                             : find.one(label_role, options.label_column);
    if (const auto found =
            find.best_ranked({{"lifecycle:transition"}, {"lifecycle", "lifecycletransition"}});
        !found.empty() && options.event_columns.empty() && !chosen.response_) {
      chosen.lifecycle_ = found[0];
    }
    chosen.choose_times(find, names, options);
    if (find.problem()) {
      return *find.problem();
    }
    chosen.names_.assign(names.begin(), names.end());
    return chosen;
  }

  /// Notes which columns are used, and any that looks like a label but is not used.
  void report(read_summary& summary) const {
    const auto listed = [this](std::span<const std::size_t> places) {
      std::string text;
      for (const std::size_t place : places) {
        append(text, text.empty() ? "" : "+", quote(names_[place]));
      }
      return text;
    };
    read_summary::mention(summary.notes,
                          concat("Columns: case ", listed(cases_), ", event ", listed(events_),
                                 response_ ? ", response " + quote(names_[*response_]) : "",
                                 times_.empty() ? "" : ", time ", listed(times_),
                                 label_ ? ", label " + quote(names_[*label_]) : "", '.'));
    const auto labels = column_finder(names_).named("label");
    if (!label_ && !labels.empty() && std::ranges::count(events_, labels[0]) == 0) {
      summary.advise(summary.notes,
                     "Every trace counts as positive: " + quote(names_[labels[0]]) + " is not used",
                     "label_column");
    }
  }

  /// Whether some column holds the time, or may.
  [[nodiscard]] bool may_have_time() const { return !times_.empty() || !guessed_times_.empty(); }
  /// Whether `column` holds the case id or part of the event's name, which every row must have.
  [[nodiscard]] bool is_needed(std::size_t column) const {
    return std::ranges::count(cases_, column) != 0 || std::ranges::count(events_, column) != 0;
  }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// The event in a row, whose column i is `field(i)`. Valid until the next call.
  template <class Field>
  event_record record(Field field) {
    event_record made{joined(cases_, '+', field, case_text_),
                      joined(events_, '+', field, event_text_)};
    if (response_ && !made.event.empty()) {
      made.event = event_text_ = concat(escaped_input(made.event), '/', field(*response_));
    }
    if (!times_.empty()) {
      made.time = trimmed(joined(times_, ' ', field, time_text_));
    }
    for (std::size_t i = 0; i < guessed_times_.size(); ++i) {
      possible_times_[i].second = field(guessed_times_[i]);
    }
    made.possible_times = possible_times_;
    made.mark = label_ ? std::optional(field(*label_)) : std::nullopt;
    made.lifecycle = lifecycle_ ? field(*lifecycle_) : std::string_view();
    made.selects_case = where_ && field(*where_) == where_value_;
    return made;
  }

 private:
  void choose_times(column_finder& find, std::span<const std::string> names,
                    const read_options& options) {
    constexpr column_role role{"time", "time_column", false};
    if (options.keep_order) {
      return;
    }
    if (const auto first =
            find.one(role, options.time_column, {{"time:timestamp"}, {"timestamp"}})) {
      times_.push_back(*first);
      for (const std::string& name : options.more_time_columns) {
        times_.push_back(find.one(role, name).value_or(0));
      }
      return;
    }
    for (const std::size_t column : find.matching(may_name_time)) {
      if (!is_needed(column) && column != label_ && column != response_) {
        guessed_times_.push_back(column);
        possible_times_.emplace_back(names[column], "");
      }
    }
  }

  /// The fields in `places` with `glue` between them. Several are put together in `room`.
  template <class Field>
  static std::string_view joined(std::span<const std::size_t> places, char glue, Field& field,
                                 std::string& room) {
    if (places.size() == 1) [[likely]] {
      return field(places[0]);
    }
    room = field(places[0]);
    for (const std::size_t column : places.subspan(1)) {
      append(room, glue, field(column));
    }
    return room;
  }

  std::vector<std::string> names_;
  std::vector<std::size_t> cases_;
  std::optional<std::size_t> where_;
  std::string where_value_;
  std::vector<std::size_t> events_;
  std::vector<std::size_t> times_;          // The parts of the time, if its column is certain.
  std::vector<std::size_t> guessed_times_;  // Otherwise, each column that may hold it.
  std::optional<std::size_t> label_;
  std::optional<std::size_t> response_;
  std::optional<std::size_t> lifecycle_;
  std::vector<std::pair<std::string, std::string_view>> possible_times_;
  std::string case_text_;
  std::string event_text_;
  std::string time_text_;
};

}  // namespace tracefold::io::detail
