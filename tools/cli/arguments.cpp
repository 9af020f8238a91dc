#include "arguments.hpp"

#include <string>

#include <CLI/CLI.hpp>

#include "common/option_groups.hpp"

namespace tool {
namespace {

struct command_entry {
  answer (*run)(const options&);
  const char* name;
  const char* job;
  const char* example;
  void (*add_options)(command&);
};

constexpr std::array<command_entry, 15> commands = {{
    {infer, "infer", "Infer a model from traces",
     "runs.txt -k 1 --k-for 3:close -o model.json -o model.svg",
     [](command& with) { with.inputs().outputs().learning(); }},
    {events, "events", "List the events of a log, and what could be its case id",
     "app.log -o templates.tsv", [](command& with) { with.listing(); }},
    {check, "check", "Say of each trace whether the model accepts it, and why not",
     "model.json new-runs.txt --rejected", [](command& with) { with.model().inputs().checking(); }},
    {rank, "rank", "List the traces, the oddest first, with the reason",
     "model.json new-runs.txt --top 10", [](command& with) { with.ranking(); }},
    {rules, "rules", "List the rules of order and count that a log obeys",
     "runs.txt --around close", [](command& with) { with.mining(); }},
    {compare, "compare", "Say what differs between two logs beyond chance",
     "monday.csv tuesday.csv -o changes.svg", [](command& with) { with.comparing_logs(); }},
    {score, "score", "Measure accuracy, precision and recall on labelled traces",
     "model.json test.txt", [](command& with) { with.model().inputs(); }},
    {convert, "convert", "Reduce, convert or draw a model", "model.json --min-count 5 -o model.svg",
     [](command& with) { with.model().outputs().reducing("none").determinizing(); }},
    {diff, "diff", "Compare the languages of two models", "monday.json tuesday.json -o changes.svg",
     [](command& with) { with.comparing(); }},
    {sample, "sample", "Print random accepted traces", "model.json -n 5 --through close",
     [](command& with) { with.model().sampling(); }},
    {respond, "respond", "Give the outputs of a Mealy machine for some inputs",
     "model.json connect publish", [](command& with) { with.model().requests(); }},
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

}  // namespace tool
