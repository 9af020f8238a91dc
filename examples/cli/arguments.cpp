#include <charconv>
#include <cstdint>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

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

/// Adds options to one command.
class command {
 public:
  command(CLI::App& tool, options& given, answer (*run)(const options&), const char* name,
          const char* job, const char* example)
      : app_(tool.add_subcommand(name, job)), given_(given) {
    app_->callback([&given, run] { given.command = run; });
    app_->footer(std::string("Example:\n  tracefold ") + name + ' ' + example);
    app_->add_flag("--json", given.json, "Print results as JSON");
    number("--threads", given.threads, "Threads to use (default: all cores)", 1, 1024);
    number("--seed", given.seed, "Seed of all random choices (default: 1)", 0);
  }

  command& model() {
    app_->add_option("MODEL", given_.model, "A model file")->required();
    number("--member", given_.member, "Use only this member of an ensemble, from 0", 0);
    return *this;
  }

  command& inputs() {
    app_->add_option("INPUT", given_.inputs, "Log files, which make one log; - is standard input")
        ->required();
    choice("--format", given_.format, "The input's format (default: guessed)",
           {"lines", "abbadingo", "stamina", "pautomac"});
    return *this;
  }

  command& outputs() {
    repeated("-o,--output", given_.outputs, "FILE", "Write the model; .json or .dot");
    return *this;
  }

  command& learning() {
    std::vector<std::string> methods(method_names.begin(), method_names.end());
    methods.insert(methods.begin() + 1, "ktails");
    choice("--method", given_.method, "How to infer (default: auto)", methods);
    number("-k", given_.k, "How many events a state sees ahead (default: 2)", 1);
    repeated("--k-for", given_.k_for, "K:EVENT", "Another k around one event");
    choice("--blues", given_.blues, "Which blue states a merging step tries", {"all", "heaviest"});
    choice("--ensemble", given_.ensemble, "Train several models that vote", {"random", "boost"});
    number("--members", given_.members, "Models in the ensemble (default: 25)", 1, 10'000);
    real("--noise", given_.noise, "Scale each score by 1 - U(0, R) (default: 0.4; 0 for boost)", 0,
         1);
    app_->add_option("--validation", given_.validation, "Labelled traces for boosting")
        ->type_name("FILE");
    real("--effort", given_.effort, "Multiply the work of --method best (default: 1)", 0.001,
         10'000);
    real("--time-limit", given_.time_limit, "Stop merging after this many seconds", 0, 1e9);
    app_->add_flag("--majority", given_.majority,
                   "Give a trace with both labels the more frequent one");
    return reducing("both for ktails, otherwise none");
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
        ->type_name("")
        ->transform(CLI::IsMember(choices, CLI::ignore_case));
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

  command(tool, given, infer, "infer", "Infer a model from traces",
          "runs.txt -k 1 --k-for 3:close -o model.json -o model.dot")
      .inputs()
      .outputs()
      .learning();
  command(tool, given, check, "check",
          "Say of each trace whether the model accepts it, and why not", "model.json new-runs.txt")
      .model()
      .inputs();

  command(tool, given, score, "score", "Measure accuracy, F1 and BCR on labelled traces",
          "model.json test.txt")
      .model()
      .inputs();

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

}  // namespace cli
