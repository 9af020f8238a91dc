#pragma once

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <tracefold/io/limits.hpp>
#include <tracefold/io/shell.hpp>

#include "common/options.hpp"

namespace tool {

/// Takes decimal digits only: by itself, CLI11 would read 010 as eight and wrap -1 around.
inline CLI::Validator whole_number(std::uint64_t least, std::uint64_t most = UINT64_MAX) {
  return {[least, most](std::string& text) -> std::string {
            std::uint64_t value = 0;
            const auto [end, problem] =
                std::from_chars(text.data(), text.data() + text.size(), value);
            if (problem != std::errc{} || end != text.data() + text.size() || value < least ||
                value > most) {
              return "must be a whole number from " + std::to_string(least) +
                     (most == UINT64_MAX ? " up" : " to " + std::to_string(most));
            }
            text = std::to_string(value);
            return {};
          },
          ""};
}

inline constexpr const char* reading_group = "Reading a log";

/// The reading options that were given, as words of a command line, each after a space.
inline std::string reading_words(const CLI::App& app) {
  std::string words;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& value : option->results()) {
      if (option->get_group() == reading_group && option->get_items_expected_max() == 0) {
        words += ' ' + option->get_name();
      } else if (option->get_group() == reading_group) {
        // After `=`, a value may start with a dash, but not be empty.
        words += ' ' + option->get_name() + (value.empty() ? ' ' : '=') +
                 tracefold::io::shell_word(value);
      }
    }
  }
  return words;
}

/// Adds options to one command.
class command {
 public:
  command(CLI::App& tool, options& given, answer (*run)(const options&), const char* name,
          const char* job, const char* example)
      : app_(tool.add_subcommand(name, job)), given_(given) {
    app_->callback([&given, run, app = app_] {
      given.command = run;
      given.reading_words = reading_words(*app);
    });
    app_->footer(std::string("Example:\n  tracefold ") + name + ' ' + example);
    app_->add_flag("--json", given.json, "Print results as JSON");
    number("--threads", given.threads, "Threads to use (default: all cores)", 1, 1024);
    number("--seed", given.seed, "Seed of all random choices (default: 1)", 0);
  }

  command(CLI::App& app, options& given) : app_(&app), given_(given) {}

  command& model() {
    app_->add_option("MODEL", given_.model, "A model file")->required();
    return member();
  }

  command& member() {
    number("--member", given_.member, "Use only this member of an ensemble, from 0", 0);
    return *this;
  }

  command& inputs() {
    app_->add_option("INPUT", given_.inputs, "Log files, which make one log; - is standard input")
        ->required();
    return reading();
  }

  command& reading() {
    app_->option_defaults()->group(reading_group);
    choice("--format", given_.format, "The input's format (default: guessed)",
           {tracefold::io::log_format_names.begin(), tracefold::io::log_format_names.end()});
    auto& reading = given_.reading;
    repeated("--case", given_.case_columns, "COLUMN",
             "The column, key, field or variable that names the case");
    repeated("--event", reading.event_columns, "COLUMN",
             "The one that names the event, or an XES classifier");
    text("--response", reading.response_column, "COLUMN",
         "The one that holds the output, for a Mealy machine");
    repeated("--time", given_.time_columns, "COLUMN",
             "The one by which a case's events are sorted, or a part of it such as the date");
    text("--time-format", reading.time_format, "FORMAT",
         "How times are written, as for strptime: '%d/%m/%y %H:%M:%S'");
    text("--time-zone", reading.time_zone, "ZONE",
         "The zone of times without an offset: Europe/Berlin, UTC or +01:00");
    app_->add_flag("--keep-order", reading.keep_order,
                   "Keep events in the order of the files, whatever their times");
    app_->add_flag("--join-cases", given_.join_cases,
                   "A case id means the same case in every file");
    app_->add_flag("--separate-cases", given_.separate_cases, "Case ids start again in each file")
        ->excludes("--join-cases");
    text("--label", reading.label_column, "COLUMN", "The one that says whether a case is positive");
    text("--positive", reading.positive, "VALUE", "The label that means positive");
    choice("--date-order", given_.date_order,
           "Whether dates give the day, the month or the year first", {"dmy", "mdy", "ymd"});
    repeated("--pattern", reading.patterns, "REGEX",
             "Read a raw log by the groups case, event and time, or as NAME=REGEX");
    app_->add_option_function<std::string>(
            "--separator", [&reading](const std::string& line) { reading.separator = line; },
            "Read one event a line, with this line between traces")
        ->type_name("LINE");
    text("--templates", given_.templates, "FILE",
         "Read a raw log by these templates, from `events -o`");
    text("--where", given_.where, "COLUMN=VALUE", "Read only the cases that have this value");
    app_->add_flag("--mine", reading.shaping.mines,
                   "The events are free text, to be named by their templates");
    repeated("--keep", reading.shaping.keep, "EVENT", "Drop all events but this one");
    repeated("--drop", reading.shaping.drop, "EVENT", "Drop this event");
    repeated("--end-at", reading.shaping.end_at, "EVENT", "End a trace after this event");
    real("--idle", given_.idle, "End a trace where more seconds pass between two events", 1e-9,
         1e12);
    real("--window", given_.window,
         "Cut each case, or a log without ids, into windows of this many seconds", 1e-9, 1e12);
    text("--encoding", reading.encoding, "NAME", "The input's encoding (default: UTF-8)");
    app_->option_defaults()->group("Options");
    return *this;
  }

  command& outputs() {
    repeated("-o,--output", given_.outputs, "FILE",
             "Write .json, .dot, .aut, .mata, .att, .mmd, .hpp, .svg, .png or .pdf");
    number("--arrows", given_.arrows,
           "A picture's level of detail, as its most arrows (default: up to 60)", 3,
           tracefold::io::max_picture_arrows);
    choice("--show", given_.show, "What its arrows say (default: counts)",
           {"counts", "shares", "durations"});
    choice("--view", given_.view, "What its boxes are (default: states, if the whole model fits)",
           {"states", "events"});
    number("--min-count", given_.min_count, "Draw only what was taken this often", 1);
    text("--focus", given_.focus, "EVENT", "Draw only what comes before and after this event");
    number("--radius", given_.radius, "How many steps that reaches (default: 1)", 0);
    return *this;
  }

  command& learning() {
    choice("--method", given_.method, "How to infer (default: auto)",
           {method_names.begin(), method_names.end()});
    horizons();
    choice("--blues", given_.blues, "Which blue states a merging step tries", {"all", "heaviest"});
    choice("--ensemble", given_.ensemble, "Train several models that vote", {"random", "boost"});
    number("--members", given_.members, "Models in the ensemble (default: 25)", 1, 10'000);
    real("--noise", given_.noise, "Scale each score by 1 - U(0, R) (default: 0.4; 0 for boost)", 0,
         1);
    text("--validation", given_.validation, "FILE", "Labelled traces for boosting");
    real("--effort", given_.effort, "Multiply the work of --method best (default: 1)", 0.001,
         10'000);
    real("--time-limit", given_.time_limit, "Stop merging after this many seconds", 0, 1e9);
    real("--wrong-labels", given_.wrong_labels,
         "The share of the labels that may be wrong (default: estimated by auto and best, "
         "otherwise 0)",
         0, 0.49);
    app_->add_flag("--majority", given_.majority,
                   "Give a trace with both labels the more frequent one");
    app_->add_flag("--prefix-closed", given_.prefix_closed,
                   "Every prefix of a good run is good, and a bad run stays bad");
    return reducing("both for ktails, otherwise none");
  }

  command& horizons() {
    number("-k", given_.k, "How many events a state sees ahead; it selects ktails", 1);
    repeated("--k-for", given_.k_for, "K:EVENT", "Another k around one event");
    app_->add_option("--like", given_.like, "Use the method and horizons of this saved model")
        ->type_name("MODEL")
        ->excludes("-k", "--k-for");
    return *this;
  }

  command& exploring() {
    app_->add_option("INPUT", given_.inputs, "Log files; without any, open one in the page");
    number("--port", given_.port, "The port on 127.0.0.1 (default: a free one)", 0, 65535);
    number("--max-k", given_.max_k, "The largest k on offer (default: 6)", 1, 64);
    return reading();
  }

  command& checking() {
    number("--min-count", given_.min_count,
           "Also reject a trace that needs a transition taken fewer times", 1);
    app_->add_flag("--rejected", given_.only_rejected, "List only the rejected traces");
    app_->add_flag(
        "--live", given_.live,
        "Report a fault as soon as its line arrives, and judge a case when it falls idle");
    text("--junit", given_.junit, "FILE", "Write the causes of rejections as JUnit XML");
    return *this;
  }

  command& listing() {
    app_->add_flag("--lines", given_.each_line, "Give the event of each line of a raw log");
    repeated("-o,--output", given_.outputs, "FILE",
             "Save the templates, to edit and pass to --templates");
    return inputs();
  }

  command& ranking() {
    app_->add_option("FILE", given_.inputs,
                     "A model and logs, or only logs, to rank against themselves")
        ->required();
    number("--top", given_.top, "List only this many traces", 1);
    real("--false-alarms", given_.false_alarms, "The share of normal traces that may count as odd",
         1e-9, 0.99);
    return member().reading();
  }

  command& mining() {
    repeated("--around", given_.around, "EVENT", "List only the rules about this event");
    text("--model", given_.model, "FILE",
         "A model to restrict to the rules of --pick, and to write with -o");
    app_->add_option("--pick", given_.picked_rules,
                     "The number of a rule of order in the list (may repeat)")
        ->type_name("N")
        ->transform(whole_number(1))
        ->allow_extra_args(false);
    return inputs().outputs();
  }

  command& comparing_logs() {
    app_->add_option("LOG", given_.inputs, "Two logs, or one with --by")
        ->required()
        ->expected(1, 2);
    text("--by", given_.split, "COLUMN[=VALUE]",
         "Compare a column's two values, or the other cases with those of VALUE");
    return reading().outputs();
  }

  command& requests() {
    app_->add_option("INPUT", given_.inputs, "The inputs, in order")->required();
    return *this;
  }

  command& table_output() {
    repeated("-o,--output", given_.outputs, "FILE", "The .tails file, which may also be an input");
    return *this;
  }

  command& comparing() {
    app_->add_option("FILE", given_.inputs,
                     "Two models or logs; a log stands for its k-Tails model")
        ->required()
        ->expected(2);
    number("-n", given_.count, "The most traces to list each way (default: 5)", 1);
    return member().horizons().reading().outputs();
  }

  command& sampling() {
    number("-n", given_.count, "How many traces (default: 10)", 0);
    app_->add_flag("--by-frequency", given_.by_frequency,
                   "Take transitions as often as the log did, not uniformly");
    repeated("--through", given_.around, "EVENT",
             "Only traces that hold this event, or one of these");
    app_->add_flag("--cover", given_.cover, "Instead, a few traces that take every transition");
    return *this;
  }

  command& around() {
    repeated("--around", given_.around, "EVENT",
             "Measure on the traces that hold a sensitive event");
    return *this;
  }

  command& goals() {
    real("--precision", given_.precision, "Goal: the smallest model with this precision", 0, 1);
    number("--max-size", given_.max_size, "Goal: the most precise model of this size", 1);
    text("--reject", given_.reject, "FILE", "Goal: the smallest model that rejects these traces");
    number("--max-k", given_.max_k, "The largest k to try (default: 5)", 1, 64);
    text("--plot", given_.plot, "FILE", "Plot size against precision as .svg");
    return *this;
  }

  command& determinizing() {
    app_->add_flag("--determinize", given_.determinize,
                   "Make it the smallest deterministic model, which AALpy and AutomataLib need");
    return *this;
  }

  command& reducing(const std::string& usual) {
    choice("--reduce", given_.reduce,
           "Shrink the model, keeping its language (default: " + usual + ")",
           {reduction_names.begin(), reduction_names.end()});
    return *this;
  }

 private:
  template <class Number>
  void number(const char* name, Number& value, const char* help, std::uint64_t least,
              std::uint64_t most = UINT64_MAX) {
    app_->add_option(name, value, help)->type_name("N")->transform(whole_number(least, most));
  }

  template <class Text>
  void text(const char* name, Text& value, const char* shape, const char* help) {
    app_->add_option(name, value, help)->type_name(shape);
  }

  void real(const char* name, std::optional<double>& value, const char* help, double least,
            double most) {
    const auto within = [least, most](const std::string& text) {
      char* end = nullptr;
      const double number = std::strtod(text.c_str(), &end);
      const bool fits = !text.empty() && *end == '\0' && number >= least && number <= most;
      return fits ? "" : fmt::format("must be a number from {} to {}", least, most);
    };
    app_->add_option(name, value, help)->type_name("R")->check(within);
  }

  void choice(const char* name, std::string& value, const std::string& help,
              const std::vector<std::string>& choices) {
    app_->add_option(name, value, help)
        ->type_name(fmt::format("{{{}}}", fmt::join(choices, ",")))
        ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""));
  }

  void repeated(const char* name, std::vector<std::string>& values, const char* shape,
                const std::string& help) {
    app_->add_option(name, values, help + " (may repeat)")
        ->type_name(shape)
        ->allow_extra_args(false);
  }

  CLI::App* app_;
  options& given_;
};

}  // namespace tool
