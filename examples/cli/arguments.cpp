#include <charconv>
#include <cstdint>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <tracefold/io/shell.hpp>

#include "options.hpp"

namespace cli {
namespace {

/// Takes decimal digits only: by itself, CLI11 would read 010 as eight and wrap -1 around.
CLI::Validator whole_number(std::uint64_t least, std::uint64_t most = UINT64_MAX) {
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

constexpr const char* reading_group = "Reading a log";

std::string reading_words(const CLI::App& app) {
  std::string words;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& value : option->results()) {
      if (option->get_group() == reading_group) {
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
    text("--case", reading.case_column, "COLUMN", "The column, key or field that names the case");
    repeated("--event", reading.event_columns, "COLUMN",
             "The one that names the event, or an XES classifier");
    text("--time", reading.time_column, "COLUMN", "The one by which a case's events are sorted");
    text("--label", reading.label_column, "COLUMN", "The one that says whether a case is positive");
    text("--positive", reading.positive, "VALUE", "The label that means positive");
    choice("--date-order", given_.date_order, "Whether dates give the day or the month first",
           {"dmy", "mdy"});
    repeated("--pattern", reading.patterns, "REGEX",
             "Read a raw log by the groups case, event and time, or as NAME=REGEX");
    app_->add_option_function<std::string>(
            "--separator", [&reading](const std::string& line) { reading.separator = line; },
            "Read one event a line, with this line between traces")
        ->type_name("LINE");
    text("--encoding", reading.encoding, "NAME", "The input's encoding (default: UTF-8)");
    app_->option_defaults()->group("Options");
    return *this;
  }

  command& outputs() {
    repeated("-o,--output", given_.outputs, "FILE",
             "Write .json, .dot, .aut, .mata, .att, .mmd, .svg, .png or .pdf");
    number("--min-count", given_.min_count, "Draw only transitions taken this often", 1);
    text("--focus", given_.focus, "EVENT", "Draw only this event's neighbourhood");
    number("--radius", given_.radius, "How many steps that reaches (default: 1)", 0);
    return *this;
  }

  command& learning() {
    std::vector<std::string> methods(method_names.begin(), method_names.end());
    methods.insert(methods.begin() + 1, "ktails");
    choice("--method", given_.method, "How to infer (default: auto)", methods);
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
    app_->add_flag("--majority", given_.majority,
                   "Give a trace with both labels the more frequent one");
    return reducing("both for ktails, otherwise none");
  }

  command& horizons() {
    number("-k", given_.k, "How many events a state sees ahead (default: 2)", 1);
    repeated("--k-for", given_.k_for, "K:EVENT", "Another k around one event");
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
      double number = 0;
      const bool fits =
          CLI::detail::lexical_cast(text, number) && number >= least && number <= most;
      return fits ? ""
                  : "must be a number from " + CLI::detail::to_string(least) + " to " +
                        CLI::detail::to_string(most);
    };
    app_->add_option(name, value, help)->type_name("R")->check(within);
  }

  void choice(const char* name, std::string& value, const std::string& help,
              const std::vector<std::string>& choices) {
    app_->add_option(name, value, help)
        ->type_name('{' + CLI::detail::join(choices) + '}')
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

struct command_entry {
  answer (*run)(const options&);
  const char* name;
  const char* job;
  const char* example;
  void (*add_options)(command&);
};

constexpr std::array<command_entry, 10> commands = {{
    {infer, "infer", "Infer a model from traces",
     "runs.txt -k 1 --k-for 3:close -o model.json -o model.svg",
     [](command& with) { with.inputs().outputs().learning(); }},
    {check, "check", "Say of each trace whether the model accepts it, and why not",
     "model.json new-runs.txt --rejected", [](command& with) { with.model().inputs().checking(); }},
    {score, "score", "Measure accuracy, F1 and BCR on labelled traces", "model.json test.txt",
     [](command& with) { with.model().inputs(); }},
    {convert, "convert", "Reduce, convert or draw a model", "model.json --min-count 5 -o model.svg",
     [](command& with) { with.model().outputs().reducing("none"); }},
    {diff, "diff", "Compare the languages of two models", "monday.json tuesday.json -o changes.svg",
     [](command& with) { with.comparing(); }},
    {sample, "sample", "Print random accepted traces", "model.json -n 5 --through close",
     [](command& with) { with.model().sampling(); }},
    {precision, "precision", "Measure how closely a model keeps to a log",
     "model.json runs.txt --around close", [](command& with) { with.model().inputs().around(); }},
    {tune, "tune", "Pick the horizons for a goal",
     "runs.txt --around close --precision 0.5 -o model.json",
     [](command& with) { with.inputs().around().goals().reducing("both").outputs(); }},
    {table, "table", "Count logs into a tail table, or merge tables, for infer to use later",
     "all.tails today.log -o all.tails",
     [](command& with) { with.inputs().horizons().table_output(); }},
    {explore, "explore", "Serve a page on which to raise and lower k", "runs.csv",
     [](command& with) { with.exploring(); }},
}};

}  // namespace

parsed_arguments parse_arguments(int count, char** arguments) {
  parsed_arguments parsed;
  options& given = parsed.given;
  CLI::App tool("Infers finite-state models from traces.", "tracefold");
  tool.set_version_flag("--version", "tracefold " TRACEFOLD_VERSION);
  tool.require_subcommand(0, 1);
  tool.footer("The exit status is 0 for success, 1 for a negative answer and 2 for an error.");
  tool.failure_message([](const CLI::App*, const CLI::Error& problem) {
    return std::string("tracefold: error: ") + problem.what() +
           "\nRun with --help for the options.\n";
  });

  // Setting up every command's options would be a tenth of a small run, so only one gets them.
  const std::string_view asked = count > 1 ? arguments[1] : "";
  for (const auto& [run, name, job, example, add_options] : commands) {
    command added(tool, given, run, name, job, example);
    if (asked == name) {
      add_options(added);
    }
  }

  try {
    tool.parse(count, arguments);
    if (given.command == nullptr) {
      std::cerr << tool.help();
      parsed.done = answer::error;
    }
  } catch (const CLI::ParseError& problem) {
    parsed.done = tool.exit(problem) == 0 ? answer::yes : answer::error;
  }
  return parsed;
}

options with_reading_options(options given, const std::vector<std::string>& words) {
  given.reading = {};
  given.format = given.date_order = "";
  CLI::App app;
  app.set_help_flag();
  command(app, given).reading();
  app.parse(std::vector(words.rbegin(), words.rend()));
  given.reading_words = reading_words(app);
  return given;
}

}  // namespace cli
