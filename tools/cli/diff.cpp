#include <filesystem>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include <tracefold/analysis/diff.hpp>
#include <tracefold/automata/prefix_closure.hpp>
#include <tracefold/io/model_files.hpp>
#include <tracefold/io/tail_file.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/learning.hpp"
#include "common/model_report.hpp"
#include "outputs.hpp"

namespace tool {
namespace {

namespace io = tracefold::io;

/// One of the two files, which holds a model or a log.
struct compared_file {
  std::string path;
  std::optional<io::source> unread_log{};
  bool is_log = false;
  io::saved_model model{tracefold::nfa<std::string>()};  // For a log, once it has been read.
};

/// Whether a file is to be read as a log. OpenFst's text has no sure mark, so `--format` overrules
/// it.
bool is_log(const options& given, io::file_content content, const std::string& path) {
  if (content != io::file_content::other) {
    return content == io::file_content::openfst_model && !given.format.empty();
  }
  // A damaged model shows only by its name, but logs are called .json too.
  const auto named = io::model_format_of(path);
  return !named || *named == io::model_format::json || !given.format.empty();
}

compared_file open_compared(const options& given, const std::string& path) {
  io::source input = open_expanded(path);
  const io::file_content content = io::content_of(input.peek(io::guessing_bytes).value());
  if (content == io::file_content::tail_table) {
    const io::saved_table saved = io::read_tails(input).value();
    return {.path = path,
            .model = {saved.counted.table.model(),
                      "ktails",
                      saved.horizons,
                      {},
                      saved.counted.summary.naming}};
  }
  if (is_log(given, content, path)) {
    return {path, std::move(input), true};
  }
  return {.path = path, .model = chosen_member(given, io::read_model(input).value(), true)};
}

/// Gives a log its k-Tails model.
void read_compared(compared_file& file, const options& given, const io::named_horizons& horizons) {
  io::log_files files(reading_options(given));
  files.add(file.unread_log ? std::move(*file.unread_log) : open_expanded(file.path)).value();
  file.unread_log.reset();
  io::read_summary summary;
  if (files.has_labels()) {
    const io::stored_log log = files.store().value();
    tell(summary = log.summary);
    file.model.automata =
        tracefold::nfa<std::string>(tracefold::mk_tails(positives_of(log), horizons.policy()));
  } else {
    const io::read_table read = files.count_tails(horizons.policy()).value();
    tell(summary = read.summary);
    file.model.automata = tracefold::nfa<std::string>(read.table.model());
  }
  file.model.naming = summary.naming;
  file.model.reading = summary.reading;
}

/// Reads a log as the model beside it was made: with its horizons, unless others are given, and
/// with its naming.
void read_beside_model(compared_file& log, const io::saved_model& model, const options& given) {
  if (model.profile && model.method == "bayes" && !given.k && given.k_for.empty()) {
    options learning = reading_like(given, model);
    learning.method = model.method;
    io::log_files files(reading_options(learning));
    files.add(std::move(*log.unread_log)).value();
    const io::stored_log stored = files.store().value();
    tell(stored.summary);
    log.model = learn_model(stored, learning).saved;
    tell(log.path + " stands for its model with --method bayes.");
    return;
  }
  const bool has_own_horizons = given.k || !given.k_for.empty() || !model.tail_horizons;
  const io::named_horizons horizons = has_own_horizons ? horizons_of(given) : *model.tail_horizons;
  read_compared(log, reading_like(given, model), horizons);
  // A plain k-Tails model accepts in one state only.
  const auto& saved = model.automata.best_member();
  const bool is_closed = model.tail_horizons && saved.accepting_count() == saved.state_count();
  if (is_closed) {
    log.model.automata = tracefold::prefix_closure(log.model.automata.best_member());
  }
  tell(fmt::format("{} stands for its model with {}{}.", log.path, io::horizon_options(horizons),
                   is_closed ? " --prefix-closed" : ""));
}

/// Reads two logs with one naming. If either has several lifecycle values, both get them. `early`
/// may be read twice.
void read_both_logs(compared_file& early, compared_file& late, const options& given) {
  const options with_lifecycles = with_naming(given, io::event_naming::lifecycle);
  read_compared(early, given, horizons_of(given));
  const bool has_lifecycles = early.model.naming == io::event_naming::lifecycle;
  options like_early = has_lifecycles ? with_lifecycles : given;
  like_early.reading.saved = early.model.reading;
  read_compared(late, like_early, horizons_of(given));
  if (late.model.naming != early.model.naming) {
    read_compared(early, with_lifecycles, horizons_of(given));
  }
}

void read_logs(compared_file& first, compared_file& second, const options& given) {
  if (first.is_log && second.is_log) {
    std::filesystem::is_regular_file(first.path) ? read_both_logs(first, second, given)
                                                 : read_both_logs(second, first, given);
  } else if (first.is_log || second.is_log) {
    read_beside_model(first.is_log ? first : second, first.is_log ? second.model : first.model,
                      given);
  } else if (given.k || !given.k_for.empty() || !given.reading_words.empty()) {
    refuse("-k, --k-for and the reading options apply to logs, and both files are models");
  }
}

void print_witnesses(const compared_file& file,
                     const std::vector<std::vector<std::string>>& traces) {
  if (!traces.empty()) {
    print(fmt::format("Only in {}{}:\n", file.is_log ? "the model of " : "",
                      io::printable(file.path)));
  }
  for (const auto& trace : traces) {
    print(fmt::format("  {}\n",
                      trace.empty() ? "(the empty trace)" : io::quote_all(trace, trace.size())));
  }
}

void draw_difference(const options& given, const tracefold::nfa<std::string>& first,
                     const tracefold::nfa<std::string>& second) {
  using tracefold::side;
  const auto both = tracefold::make_overlay(first, second, {200'000, show_progress()}).value();
  const auto colour = [](side owner, const char* of_first, const char* of_second) {
    return std::string(owner == side::first ? of_first : owner == side::second ? of_second : "");
  };
  write_outputs(given, {both.model, "diff"},
                {.edge_colour =
                     [&](const tracefold::edge& step) {
                       return colour(both.can_go_on[step.target], "#d55e00", "#0072b2");
                     },
                 .state_colour =
                     [&](tracefold::state_id state) {
                       const side owner = both.accepts[state] == side::neither
                                              ? both.can_go_on[state]
                                              : both.accepts[state];
                       return colour(owner, "#f8d9c2", "#c6e2f3");
                     },
                 .legend = "Orange: only in the first. Blue: only in the second."})
      .raise();
}

}  // namespace

answer diff(const options& given) {
  vet_outputs(given);
  compared_file first = open_compared(given, given.inputs[0]);
  compared_file second = open_compared(given, given.inputs[1]);
  read_logs(first, second, given);
  const auto one = single_automaton(first.model);
  const auto other = single_automaton(second.model);
  tracefold::alphabet<std::string> events = one.events();
  events.absorb(other.events());
  for (const auto& [name, k] : horizons_of(given).k_for) {
    if (given.like.empty()) {
      require_event("--k-for", name, events);
    }
  }
  const auto found =
      tracefold::diff(one, other, {given.count.value_or(5), {.control = show_progress()}}).value();
  output_failure failure;
  if (!given.outputs.empty()) {
    failure.attempt([&] { draw_difference(given, one, other); });
  }
  if (given.json) {
    print(json{{"equivalent", found.equivalent()},
               {"only_in_first", found.only_in_first},
               {"only_in_second", found.only_in_second}}
              .dump() +
          '\n');
  } else {
    print(found.equivalent() ? "The models accept the same traces.\n" : "");
    print_witnesses(first, found.only_in_first);
    print_witnesses(second, found.only_in_second);
  }
  failure.raise();
  return found.equivalent() ? answer::yes : answer::no;
}

}  // namespace tool
