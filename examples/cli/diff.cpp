#include <fmt/format.h>

#include <tracefold/analysis/diff.hpp>
#include <tracefold/io/model_files.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "console.hpp"
#include "files.hpp"
#include "model_report.hpp"

namespace cli {
namespace {

namespace io = tracefold::io;

/// A model from a file that holds either a model or a log.
class compared_file {
 public:
  compared_file(const options& given, const std::string& path) {
    io::source input = io::open_file(path).value();
    const auto named = io::model_format_of(path);
    is_log = !io::model_format_in(input.peek(4096).value()) &&
             (!named || path.ends_with(".txt") || !given.format.empty());
    if (!is_log) {
      automaton = single_automaton(chosen_member(given, io::read_model(input).value(), true));
      return;
    }
    io::log_files files(reading_options(given));
    files.add(std::move(input)).value();
    const auto policy = horizons_of(given).policy();
    if (files.has_labels()) {
      const io::stored_log log = files.store().value();
      tell(log.summary);
      automaton = tracefold::mk_tails(positives_of(log), policy);
    } else {
      const io::read_table read = files.count_tails(policy).value();
      tell(read.summary);
      automaton = read.table.model();
    }
  }

  tracefold::nfa<std::string> automaton;
  bool is_log = false;
};

void draw_difference(const options& given, const tracefold::nfa<std::string>& first,
                     const tracefold::nfa<std::string>& second) {
  using tracefold::side;
  const auto both = tracefold::make_overlay(first, second, {200'000, show_progress()}).value();
  const auto colour = [](side owner, const char* of_first, const char* of_second) {
    return std::string(owner == side::first ? of_first : owner == side::second ? of_second : "");
  };
  save_files(output_contents(
      given, {both.model, "diff"},
      {.edge_colour =
           [&](const tracefold::edge& step) {
             return colour(both.can_go_on[step.target], "#d55e00", "#0072b2");
           },
       .state_colour =
           [&](tracefold::state_id state) {
             const side owner =
                 both.accepts[state] == side::neither ? both.can_go_on[state] : both.accepts[state];
             return colour(owner, "#f8d9c2", "#c6e2f3");
           },
       .legend = "Orange: only in the first. Blue: only in the second."}));
}

}  // namespace

answer diff(const options& given) {
  vet_outputs(given);
  const compared_file first(given, given.inputs[0]);
  const compared_file second(given, given.inputs[1]);
  if (!first.is_log && !second.is_log &&
      (given.k || !given.k_for.empty() || !given.reading_words.empty())) {
    refuse("-k, --k-for and the reading options apply to logs, and both files are models");
  }
  tracefold::alphabet<std::string> events = first.automaton.events();
  events.absorb(second.automaton.events());
  for (const auto& [name, k] : horizons_of(given).k_for) {
    require_event("--k-for", name, events);
  }
  const auto found = tracefold::diff(first.automaton, second.automaton,
                                     {given.count.value_or(5), {.control = show_progress()}})
                         .value();
  if (!given.outputs.empty()) {
    draw_difference(given, first.automaton, second.automaton);
  }
  if (given.json) {
    print(json{{"equivalent", found.equivalent()},
               {"only_in_first", found.only_in_first},
               {"only_in_second", found.only_in_second}}
              .dump() +
          '\n');
    return found.equivalent() ? answer::yes : answer::no;
  }
  print(found.equivalent() ? "The models accept the same traces.\n" : "");
  for (const auto& [path, traces] : {std::pair(given.inputs[0], found.only_in_first),
                                     std::pair(given.inputs[1], found.only_in_second)}) {
    print(traces.empty() ? "" : fmt::format("Only in {}:\n", io::printable(path)));
    for (const auto& trace : traces) {
      print(fmt::format("  {}\n",
                        trace.empty() ? "(the empty trace)" : io::quote_all(trace, trace.size())));
    }
  }
  return found.equivalent() ? answer::yes : answer::no;
}

}  // namespace cli
