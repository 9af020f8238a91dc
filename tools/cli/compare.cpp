#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <tracefold/io/finding_text.hpp>
#include <tracefold/stats/compare_logs.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"
#include "outputs.hpp"

namespace tool {
namespace {

namespace io = tracefold::io;
using named_finding = tracefold::finding<std::string>;

/// One of the two logs.
struct compared_log {
  std::string title;
  tracefold::timed_log<std::string> timed;
  std::vector<std::string> case_ids;  ///< By trace, or empty.
  std::vector<std::size_t>
      numbers{};  ///< By trace: its place in its file, if the log is only part of that.
  io::event_naming naming = io::event_naming::plain;
  std::shared_ptr<const io::read_options> reading{};

  [[nodiscard]] json name_of(std::size_t trace) const {
    return !case_ids.empty() ? json(case_ids[trace])
                             : json((numbers.empty() ? trace : numbers[trace]) + 1);
  }
};

compared_log read_whole(const options& given, const std::string& path) {
  io::stored_log log = open_inputs(given, {path}).store().value();
  tell(log.summary);
  return {io::printable(path),     {log.traces.log(), std::move(log.waits)},
          std::move(log.case_ids), {},
          log.summary.naming,      log.summary.reading};
}

/// Reads both files with one naming. If either has several lifecycle values, both get them.
std::array<compared_log, 2> read_two(const options& given) {
  const options with_lifecycles = with_naming(given, io::event_naming::lifecycle);
  compared_log first = read_whole(given, given.inputs[0]);
  options like_first = first.naming == io::event_naming::lifecycle ? with_lifecycles : given;
  like_first.reading.saved = first.reading;
  compared_log second = read_whole(like_first, given.inputs[1]);
  return {first.naming == second.naming ? std::move(first)
                                        : read_whole(with_lifecycles, given.inputs[0]),
          std::move(second)};
}

/// The cases with the value of `--by` are the second log, and all others the first.
std::array<compared_log, 2> read_split(options given) {
  const std::size_t equals = given.split.find('=');
  const std::string column = given.reading.label_column = given.split.substr(0, equals);
  // No field holds a NUL, so this lists the values.
  given.reading.positive =
      equals == std::string::npos ? std::string(1, '\0') : given.split.substr(equals + 1);
  io::stored_log log = open_inputs(given).store().value();
  if (const auto values = log.summary.negative_labels;
      equals == std::string::npos && values.size() == 2) {
    given.reading.positive = std::max(values[0], values[1]);
    log = open_inputs(given).store().value();
  } else if (log.traces.count(tracefold::label::positive) == 0 || values.empty()) {
    refuse(fmt::format("--by: name one of several values, as in --by {}; the column has {}",
                       io::shell_word(column + "=VALUE"),
                       values.empty() ? "no other" : io::quote_all(values)));
  }
  const auto others = std::exchange(log.summary.negative_labels, {});
  tell(log.summary);
  const auto part = [&](tracefold::label mark, const std::string& values) {
    const auto is_chosen = [&](std::size_t trace) { return log.traces.labels()[trace] == mark; };
    compared_log made{values, log.timed(is_chosen), {}};
    for (std::size_t trace = 0; trace < log.traces.size(); ++trace) {
      if (is_chosen(trace)) {
        log.case_ids.empty() ? made.numbers.push_back(trace)
                             : made.case_ids.push_back(log.case_ids[trace]);
      }
    }
    return made;
  };
  return {part(tracefold::label::negative,
               others.size() == 1 ? io::quote(others[0]) : "the other cases"),
          part(tracefold::label::positive, io::quote(*given.reading.positive))};
}

output_failure draw_findings(const options& given, const std::array<compared_log, 2>& logs,
                             std::span<const named_finding> findings) {
  constexpr std::size_t most_drawn = 12;
  tracefold::tail_table<std::string> tails{tracefold::horizons<std::string>(1)};
  tracefold::step_counter<std::string> steps;
  for (const compared_log& one : logs) {
    tails.merge(tracefold::make_tail_table(one.timed.log(), tails.policy()));
    for (const auto& step : tracefold::steps_of(one.timed)) {
      steps.add(step);
    }
  }
  const io::saved_model both{.automata = tracefold::nfa<std::string>(tails.model()),
                             .profile = {{.steps = steps.steps()}}};
  return write_outputs(
      given, both,
      {.legend =
           findings.empty()
               ? "The logs do not differ beyond chance."
               : fmt::format("From {} to {}, orange is more or slower, and blue is less or faster.",
                             logs[0].title, logs[1].title),
       .view = io::picture_view::events,
       .notes = io::notes_of(findings.first(std::min(findings.size(), most_drawn)),
                             both.profile->steps)});
}

}  // namespace

answer compare(const options& given) {
  if ((given.inputs.size() == 1) == given.split.empty()) {
    refuse("compare needs two logs, or one log and --by COLUMN");
  }
  if (!given.split.empty() && !given.reading.label_column.empty()) {
    refuse("--label does not apply with --by");
  }
  vet_outputs(given);
  const auto logs =
      given.split.empty() ? read_two(with_waits(given)) : read_split(with_waits(given));
  const tracefold::compare_options testing;
  if (std::max(logs[0].timed.log().event_count(), logs[1].timed.log().event_count()) >
      testing.most_events) {
    tell(fmt::format("A log of over {} events is tested on a sample of its cases.",
                     io::count_text(testing.most_events)));
  }
  const std::vector<named_finding> findings =
      tracefold::compare_logs(logs[0].timed, logs[1].timed, testing);
  const output_failure failure =
      given.outputs.empty() ? output_failure() : draw_findings(given, logs, findings);
  json listed = json::array();
  std::string text = fmt::format("From {} to {}:{}\n", logs[0].title, logs[1].title,
                                 findings.empty() ? " nothing differs beyond chance." : "");
  for (const named_finding& one : findings) {
    json examples = json::array();
    for (const std::size_t trace : one.examples) {
      examples.push_back(logs[one.example_log].name_of(trace));
    }
    const auto name = [](const std::optional<std::string>& event) {
      return event ? json(*event) : json();
    };
    listed.push_back({{"kind", io::change_names[static_cast<std::size_t>(one.kind)]},
                      {"event", name(one.event)},
                      {"is_step", one.is_step},
                      {"after", name(one.from)},
                      {"first", one.sizes[0]},
                      {"second", one.sizes[1]},
                      {"p", one.p},
                      {"examples", examples},
                      {"examples_in", one.example_log == 0 ? "first" : "second"},
                      {"joined", one.joined},
                      {"text", io::sentence_of(one)}});
    text += fmt::format(
        "{}. {}.\n   p = {:.1g}; see {} in {}{}.\n", listed.size(), io::sentence_of(one), one.p,
        io::printable(examples.dump()), logs[one.example_log].title,
        one.joined == 0 ? "" : "; it also explains " + counted(one.joined, "other change"));
  }
  print(given.json ? json{{"different", !findings.empty()}, {"findings", listed}}.dump() + '\n'
                   : text);
  failure.raise();
  return findings.empty() ? answer::yes : answer::no;
}

}  // namespace tool
