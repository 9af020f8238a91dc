#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace tracefold::io {

/// One event of a case, as text. A part that the log does not have is absent.
struct event_record {
  std::string_view case_id;
  std::string_view event;                  ///< Its name.
  std::optional<std::string_view> time{};  ///< In any spelling that docs/formats.md lists.
  std::optional<std::string_view> mark{};  ///< The label of its case.
  std::string_view lifecycle{};            ///< Such as "start" or "complete"; see `event_naming`.
  /// In place of `time`: the columns that may hold it, each as its name and its text.
  std::span<const std::pair<std::string, std::string_view>> possible_times{};
  bool selects_case =
      false;  ///< Whether it has the value that `read_options::where_column` asks for.
};

}  // namespace tracefold::io
