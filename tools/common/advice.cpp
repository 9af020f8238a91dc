#include "common/advice.hpp"

#include <algorithm>
#include <array>
#include <new>

namespace tool {
namespace {

struct option_advice {
  std::string_view option;  // As the library names it.
  std::string_view flag;
  std::string_view advice;
};

constexpr std::array<option_advice, 26> known_options = {{
    {"format", "--format", "name the format with --format (--format lines for a trace a line)"},
    {"case_column", "--case", "name the case id with --case"},
    {"event_columns", "--event", "name the event's own column with --event"},
    {"time_column", "--time", "name the column of the time with --time"},
    {"label_column", "--label", "name the column of the label with --label"},
    {"positive", "--positive", "name the label that means positive with --positive"},
    {"dates", "--date-order", "give --date-order dmy, mdy or ymd"},
    {"time_format", "--time-format", "say how the times are written with --time-format"},
    {"time_zone", "--time-zone", "name their zone with --time-zone"},
    {"keep_order", "--keep-order", "keep the order of the file with --keep-order"},
    {"shared_ids", "--join-cases and --separate-cases",
     "give --join-cases if an id means the same case in every file, or --separate-cases if not"},
    {"patterns", "--pattern", "pick the events out of its lines with --pattern"},
    {"separator", "--separator",
     "name the line between traces with --separator (--separator '' for a blank one)"},
    {"encoding", "--encoding",
     "name the file's encoding with --encoding, such as --encoding UTF-16"},
    {"keep_majority", "--majority", "give such a trace its more frequent label with --majority"},
    {"wrong_labels", "--wrong-labels",
     "allow for a share of wrong labels, as with --wrong-labels 0.05"},
    {"response_column", "--response", "name the column of the output with --response"},
    {"templates", "--templates", ""},
    {"more_case_columns", "a second --case", ""},
    {"where_column", "--where", "name it with --where"},
    {"shaping", "--idle or --window", "cut it by time with --window or --idle"},
    {"min_count", "--min-count", "hide rare transitions with --min-count N"},
    {"focus", "--focus", "look at one event with --focus EVENT"},
    {"prefix_closed", "--prefix-closed",
     "leave out --prefix-closed if a run can be bad for ending early"},
    {"kind", "--ensemble", "leave out --ensemble"},
    {"k", "-k", "lower -k"},
}};

option_advice look_up(std::string_view option) {
  const auto* found = std::ranges::find(known_options, option, &option_advice::option);
  return found == known_options.end() ? option_advice{} : *found;
}

}  // namespace

std::string advice_for(std::string_view option) { return std::string(look_up(option).advice); }

std::string explain(const tracefold::error& problem) {
  tracefold::error worded{problem.cause, problem.file, problem.line};
  if (problem.code == tracefold::errc::invalid_option && !problem.options.empty()) {
    worded.cause = std::string(look_up(problem.options[0]).flag) + ": " + problem.cause;
    return worded.message();
  }
  const char* before = "; ";
  for (const std::string_view option : problem.options) {
    if (const std::string advice = advice_for(option); !advice.empty()) {
      worded.cause += std::exchange(before, ", or ") + advice;
    }
  }
  return worded.message();
}

std::string explain(const std::exception& problem) {
  if (const auto* own = dynamic_cast<const tracefold::error_exception*>(&problem)) {
    return explain(own->problem());
  }
  return dynamic_cast<const std::bad_alloc*>(&problem) != nullptr ? "out of memory"
                                                                  : problem.what();
}

}  // namespace tool
