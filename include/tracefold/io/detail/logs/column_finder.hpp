#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

/// Whether a column of this name may hold the time, such as "date" or "Complete Timestamp".
inline bool may_name_time(std::string_view name) {
  constexpr std::array<std::string_view, 11> alone = {
      "ts",  "start",     "@t",       "when",     "created",   "createdat",
      "end", "startedat", "loggedat", "complete", "occurredat"};
  constexpr std::array<std::string_view, 10> qualifiers = {
      "", "@", "start", "end", "complete", "completion", "event", "log", "utc", "local"};
  const std::string key = column_key(name);
  for (const std::string_view noun : {"time", "date", "datetime", "date/time", "timestamp"}) {
    for (const std::string_view qualifier : qualifiers) {
      if (key == concat(qualifier, noun) || key == concat(noun, qualifier)) {
        return true;
      }
    }
  }
  return std::ranges::count(alone, key) != 0 || key.starts_with("timestamp");
}

/// What a column can be for.
struct column_role {
  std::string_view word;    ///< For messages, such as "case".
  std::string_view option;  ///< The member of `read_options` that names its column.
  bool is_needed;
};

/// Finds columns by name, and keeps the first problem that it meets.
class column_finder {
 public:
  /// Lists of usual names, each as `column_key` gives it. An earlier list wins over a later one.
  using ranked_names = std::initializer_list<std::initializer_list<std::string_view>>;

  explicit column_finder(std::span<const std::string> names) : names_(names) {}

  /// The column that is named `given`, or if that is empty, the one with a usual name.
  std::optional<std::size_t> one(const column_role& role, const std::string& given,
                                 ranked_names usual = {}) {
    const std::vector<std::size_t> found = given.empty() ? best_ranked(usual) : named(given);
    if (found.size() == 1) {
      return found[0];
    }
    if (!problem_ && (role.is_needed || !found.empty() || !given.empty())) {
      const std::string cause =
          !found.empty()  ? concat("both ", quote(names_[found[0]]), " and ",
                                   quote(names_[found[1]]), " could be the ", role.word, " column")
          : given.empty() ? concat("no column is known to hold the ", role.word)
                          : "there is no column " + quote(given);
      problem_ = fault(errc::ambiguous_input,
                       concat(cause, "; the columns are ", quote_all(names_, 40)), {role.option});
    }
    return std::nullopt;
  }

  /// The columns whose names pass `test`.
  template <class Test>
  [[nodiscard]] std::vector<std::size_t> matching(const Test& test) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (test(names_[i])) {
        found.push_back(i);
      }
    }
    return found;
  }

  /// The columns that are named exactly `wanted`, or else those with the same `column_key`.
  [[nodiscard]] std::vector<std::size_t> named(const std::string& wanted) const {
    const auto exact = matching([&](const std::string& name) { return name == wanted; });
    return !exact.empty() ? exact : matching([key = column_key(wanted)](const std::string& name) {
      return column_key(name) == key;
    });
  }

  [[nodiscard]] std::vector<std::size_t> best_ranked(ranked_names usual) const {
    for (const auto& rank : usual) {
      auto found = matching(
          [&](const std::string& name) { return std::ranges::count(rank, column_key(name)) != 0; });
      if (!found.empty()) {
        return found;
      }
    }
    return {};
  }

  [[nodiscard]] const std::optional<error>& problem() const { return problem_; }

 private:
  std::span<const std::string> names_;
  std::optional<error> problem_;
};

}  // namespace tracefold::io::detail
