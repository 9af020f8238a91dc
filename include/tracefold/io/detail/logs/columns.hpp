#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/log_options.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io::detail {

/// Makes "Case ID", "case_id" and "CaseID" one name.
inline std::string column_key(std::string_view name) {
  std::string key;
  for (const std::string_view word : split_words(name)) {
    key += lower_case(word);
  }
  std::erase_if(key, [](char byte) { return byte == '_' || byte == '-'; });
  return key;
}

/// Which of a table's columns, or an object's fields, hold what.
class columns {
 public:
  static result<columns> choose(std::span<const std::string> names, const read_options& options) {
    columns chosen;
    finder find{names};
    const bool flexfringe = std::ranges::any_of(
        names, [](const std::string& name) { return column_key(name) == "symb"; });
    const auto case_id =
        find.one("--case", options.case_column,
                 {{"case:concept:name"}, {"case", "caseid"}, {flexfringe ? "id" : "case"}}, true);
    for (const std::string& name :
         options.event_columns.empty() ? std::vector<std::string>(1) : options.event_columns) {
      chosen.events_.push_back(
          find.one("--event", name, {{"concept:name"}, {"activity", "event"}, {"symb"}}, true)
              .value_or(0));
    }
    chosen.time_ =
        find.one("--time", options.time_column, {{"time:timestamp"}, {"timestamp"}}, false);
    // FlexFringe's `type` is a label only in a file that is read by FlexFringe's names.
    const bool typed = !find.problem && column_key(names[chosen.events_[0]]) == "symb";
    chosen.label_ = typed ? find.one("--label", options.label_column, {{"type"}}, false)
                          : find.one("--label", options.label_column, {}, false);
    if (find.problem) {
      return *find.problem;
    }
    chosen.case_ = *case_id;
    chosen.note_ = "Columns: case " + quote(names[*case_id]) + ", event ";
    for (const std::size_t event : chosen.events_) {
      append(chosen.note_, event == chosen.events_[0] ? "" : "+", quote(names[event]));
    }
    append(chosen.note_,
           chosen.time_ ? ", time " + quote(names[*chosen.time_])
                        : ", no time (events keep the file's order; see --time)",
           chosen.label_ ? ", label " + quote(names[*chosen.label_]) : "", '.');
    const auto labels =
        find.matching([](const std::string& name) { return column_key(name) == "label"; });
    if (!chosen.label_ && !labels.empty() && std::ranges::count(chosen.events_, labels[0]) == 0) {
      append(chosen.note_, " Every trace counts as positive: ", quote(names[labels[0]]),
             " is not used without --label.");
    }
    return chosen;
  }

  [[nodiscard]] const std::string& note() const { return note_; }

  [[nodiscard]] bool has_time() const { return time_.has_value(); }

  /// The event in a row, whose column i is `field(i)`. Valid until the next call.
  template <class Field>
  event_record record(Field field) {
    event_record made{field(case_), field(events_[0])};
    if (events_.size() > 1) {
      joined_ = made.event;
      for (const std::size_t column : std::span(events_).subspan(1)) {
        append(joined_, '+', field(column));
      }
      made.event = joined_;
    }
    made.time = time_ ? std::optional(field(*time_)) : std::nullopt;
    made.mark = label_ ? std::optional(field(*label_)) : std::nullopt;
    return made;
  }

 private:
  struct finder {
    std::span<const std::string> names;
    std::optional<error> problem{};

    /// The column that was `given`, or else the one of the first rank that has any.
    std::optional<std::size_t> one(
        std::string_view option, const std::string& given,
        std::initializer_list<std::initializer_list<std::string_view>> ranks, bool is_needed) {
      std::vector<std::size_t> found =
          matching([&](const std::string& name) { return !given.empty() && name == given; });
      if (found.empty() && !given.empty()) {
        found = matching(
            [&](const std::string& name) { return column_key(name) == column_key(given); });
      }
      for (const auto& rank : ranks) {
        if (found.empty() && given.empty()) {
          found = matching([&](const std::string& name) {
            return std::ranges::find(rank, column_key(name)) != rank.end();
          });
        }
      }
      if (found.size() == 1) {
        return found[0];
      }
      const std::string_view role = option.substr(2);
      if (!problem && (is_needed || !found.empty() || !given.empty())) {
        problem = error{concat(
            !found.empty()  ? concat("both ", quote(names[found[0]]), " and ",
                                     quote(names[found[1]]), " could be the ", role, " column")
            : given.empty() ? concat("no column is known to hold the ", role)
                            : "there is no column " + quote(given),
            "; the columns are ", quote_all(names, 40), "; name one with ", option)};
      }
      return std::nullopt;
    }

    template <class Test>
    [[nodiscard]] std::vector<std::size_t> matching(Test test) const {
      std::vector<std::size_t> found;
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (test(names[i])) {
          found.push_back(i);
        }
      }
      return found;
    }
  };

  std::size_t case_ = 0;
  std::vector<std::size_t> events_;
  std::optional<std::size_t> time_;
  std::optional<std::size_t> label_;
  std::string note_;
  std::string joined_;
};

}  // namespace tracefold::io::detail
