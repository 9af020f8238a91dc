#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/core/control.hpp>

namespace tracefold::io {

/// The formats that docs/formats.md describes.
enum class log_format : std::uint8_t {
  lines,
  abbadingo,
  stamina,
  pautomac,
  csv,
  xes,
  jsonl,
  regex,
  blocks
};

/// Each `log_format` as `--format` spells it.
inline constexpr std::array<std::string_view, 9> log_format_names = {
    "lines", "abbadingo", "stamina", "pautomac", "csv", "xes", "jsonl", "regex", "blocks"};

/// How to read a date such as 01/02/2024.
enum class date_order : std::uint8_t { unknown, day_first, month_first };

/// How to read a log. Errors name each member by the tool's option for it. What is empty is
/// guessed.
struct read_options {
  std::optional<log_format> format{};
  /// Columns, XES keys or JSON fields. Several event columns are joined with "+".
  std::string case_column{};
  std::vector<std::string> event_columns{};
  std::string time_column{};
  std::string label_column{};
  /// The label that means positive. Every other is then negative.
  std::optional<std::string> positive{};
  date_order dates = date_order::unknown;
  /// RE2 expressions with the groups `event`, `case` and `time`, or NAME=REGEX for a fixed event.
  std::vector<std::string> patterns{};
  /// The line between traces in the `blocks` format.
  std::optional<std::string> separator{};
  /// Any name that iconv knows. The default is UTF-8.
  std::string encoding{};
  std::size_t threads = 1;
  run_control control{};
};

/// How much of a file is looked at to guess its format.
inline constexpr std::size_t guessing_bytes = std::size_t{1} << 16U;

/// How one file is to be read.
struct file_kind {
  log_format format = log_format::lines;
  std::string separator{};
  bool has_labels = false;
  std::string warning{};
};

}  // namespace tracefold::io
