#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/core/control.hpp>
#include <tracefold/io/line_template.hpp>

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
  blocks,
  raw,
  commas,
  id_commas
};

/// The name of each `log_format`, in the order of the enumeration.
inline constexpr std::array<std::string_view, 12> log_format_names = {
    "lines", "abbadingo", "stamina", "pautomac", "csv",    "xes",
    "jsonl", "regex",     "blocks",  "raw",      "commas", "id-commas"};

/// The order of the parts of a date that is all digits, such as 01/02/24.
enum class date_order : std::uint8_t { unknown, day_first, month_first, year_first };

/// Whether the name of an event includes its lifecycle value, such as "start" or "complete".
enum class event_naming : std::uint8_t {
  automatic,  ///< `lifecycle` if the log has several lifecycle values, and otherwise `plain`.
  plain,      ///< The activity alone: "pay".
  lifecycle,  ///< Both: "pay+start". An event without a lifecycle value keeps its plain name.
};

/// What a case id means if it occurs in several files.
enum class shared_case_ids : std::uint8_t {
  automatic,  ///< `join`, unless most ids occur in several files, which is an error.
  join,       ///< The same case, which goes on in the next file.
  separate,   ///< Another case in each file.
};

/// Which events to keep, and where to cut a case into several traces.
struct trace_shaping {
  std::vector<std::string> keep{};  ///< If there are any, all other events are dropped.
  std::vector<std::string> drop{};
  std::vector<std::string> end_at{};  ///< A trace ends after each of these events.
  double idle = 0;  ///< A trace ends where more seconds pass between two events, unless this is 0.
  double window = 0;  ///< A case is cut into windows of this many seconds, unless this is 0.

  /// Whether events are free text, to be named by `read_options::templates` first.
  bool mines = false;

  /// Whether `keep` and `drop` leave this event.
  [[nodiscard]] bool keeps(const std::string& event) const {
    return (keep.empty() || std::ranges::count(keep, event) != 0) &&
           std::ranges::count(drop, event) == 0;
  }
  [[nodiscard]] bool needs_times() const { return idle != 0 || window != 0; }
  friend bool operator==(const trace_shaping&, const trace_shaping&) = default;
};

/// How to read a log. A member that is left empty is worked out from the file. Where that would
/// be a guess, the reader returns an error whose `options` name the members that settle it.
struct read_options {
  std::optional<log_format> format{};  ///< The format of every file.
  std::string case_column{};           ///< The column, XES key or JSON field of the case id.
  /// Those that name the event. The values of several are joined with "+".
  std::vector<std::string> event_columns{};
  std::string time_column{};   ///< The one by which the events of a case are sorted.
  std::string label_column{};  ///< The one that says whether a case is positive.
  /// The label that means positive. Every other label is then negative.
  std::optional<std::string> positive{};
  date_order dates = date_order::unknown;  ///< How to read a date such as 01/02/24.
  /// RE2 expressions with the groups `event`, `case` and `time`, or NAME=REGEX for a fixed event.
  std::vector<std::string> patterns{};
  /// The line between traces in the `blocks` format.
  std::optional<std::string> separator{};
  std::string encoding{};   ///< Any name that iconv knows. The default is UTF-8.
  std::size_t threads = 1;  ///< For counting the tails of files in the `lines` format.
  run_control control{};    ///< For progress and stopping.

  /// Columns whose text follows that of `time_column`, such as a clock time beside a date.
  std::vector<std::string> more_time_columns{};
  /// How times are written, in `strptime` notation. Also, %f is a decimal fraction of a second, %L
  /// a count of milliseconds, and a lone %s a plain number with a decimal point.
  std::string time_format{};
  /// The zone of times that have no offset: a name such as "Europe/Berlin", "UTC" or "+01:00".
  std::string time_zone{};
  /// Whether events keep the order of the files, whatever their times.
  bool keep_order = false;
  /// It applies only if `event_columns` is empty. To check a log, pass `saved_model::naming`.
  event_naming naming = event_naming::automatic;
  shared_case_ids shared_ids = shared_case_ids::automatic;  ///< For a log of several files.
  /// The column of each event's output, for a Mealy machine. Events are then named `input/output`.
  std::string response_column{};
  bool with_waits = false;  ///< Whether batches give the time before each event, where it is known.
  bool with_places =
      false;  ///< Whether they give each event's line, where that is not its trace's.
  /// For the `raw` format. What is absent is mined from the log.
  std::vector<line_template> templates{};
  std::optional<line_header> header{};
  /// Columns whose text follows that of `case_column`, after a "+", in a table or in JSON Lines.
  std::vector<std::string> more_case_columns{};
  /// Unless the column is empty, only the cases that have the value in it are read.
  std::string where_column{};
  std::string where_value{};
  trace_shaping shaping{};  ///< What is done to the traces once they are read.
  /// The `saved_model::reading` of a model. It fills in what is not set here, for a log of its
  /// format.
  std::shared_ptr<const read_options> saved{};
};

/// How much of a file is looked at to guess its format.
inline constexpr std::size_t guessing_bytes = std::size_t{1} << 16U;

/// How one file is to be read, as `guess_format` finds it.
struct file_kind {
  log_format format = log_format::lines;
  std::string separator{};  ///< The line between traces, for `blocks`.
  bool has_labels = false;  ///< Whether a trace could be negative or unlabelled.
  std::string warning{};  ///< Something that the user should know about this reading, if anything.
};

}  // namespace tracefold::io
