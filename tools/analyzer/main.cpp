// Learns how a program uses its handles, and reports the paths that do otherwise.
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <tracefold/io/drawing.hpp>
#include <tracefold/io/graphviz.hpp>

#include "analysis.hpp"
#include "processes.hpp"
#include "protocol_judge.hpp"
#include "trace_collector.hpp"

namespace protocols {
namespace {

namespace fs = std::filesystem;
using clang::tooling::CompileCommand;
using tracefold::io::printable;

constexpr const char* usage = R"(usage: tracefold_protocols FOLDER OUT            all three steps
       tracefold_protocols collect FOLDER OUT    writes OUT/traces
       tracefold_protocols learn OUT             writes OUT/protocols
       tracefold_protocols check FOLDER OUT      writes OUT/findings.sarif
FOLDER holds compile_commands.json. The exit status is 1 for findings, and 2 for an error.)";

/// The translation units of a program, and those that have failed to compile.
class program {
 public:
  explicit program(const fs::path& folder) : root_(fs::weakly_canonical(folder)) {
    std::string problem;
    const auto database = clang::tooling::JSONCompilationDatabase::loadFromFile(
        (folder / "compile_commands.json").string(), problem,
        clang::tooling::JSONCommandLineSyntax::AutoDetect);
    if (!database) {
      throw std::runtime_error((folder / "compile_commands.json").string() + ": " + problem);
    }
    for (CompileCommand& command : database->getAllCompileCommands()) {
      command.Directory = root_ / command.Directory;
      units_.try_emplace(fs::weakly_canonical(fs::path(command.Directory) / command.Filename),
                         command);
    }
  }

  /// Calls `job(command, output)` for each unit that has not failed, where `output` is a file of
  /// its own in `folder`.
  void for_each_unit(const fs::path& folder,
                     const std::function<bool(const CompileCommand&, const fs::path&)>& job) {
    fs::create_directories(folder);
    const std::vector<std::pair<fs::path, CompileCommand>> units(units_.begin(), units_.end());
    const auto run = [&](std::size_t i) {
      const auto& [file, command] = units[i];
      return job(command, folder / (file.stem().string() + '-' +
                                    llvm::utohexstr(llvm::xxHash64(file.string())) + ".jsonl"));
    };
    for (const std::size_t i : run_in_processes(units.size(), run)) {
      std::cerr << "tracefold_protocols: error: " << printable(units[i].first.string())
                << " does not compile, or could not be analyzed\n";
      units_.erase(units[i].first);
      has_errors_ = true;
    }
  }

  /// The innermost folder that holds the compilation database and all units.
  [[nodiscard]] fs::path root() const {
    fs::path common = root_;
    for (const auto& [file, command] : units_) {
      while (*file.lexically_relative(common).begin() == "..") {
        common = common.parent_path();
      }
    }
    return common;
  }

  [[nodiscard]] bool has_errors() const { return has_errors_; }

 private:
  fs::path root_;
  std::map<fs::path, CompileCommand> units_;
  bool has_errors_ = false;
};

/// Removes the files that an earlier `for_each_unit` has left in `folder`.
void remove_unit_files(const fs::path& folder) {
  std::error_code absent;
  for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(folder, absent), {})) {
    if (file.extension() == ".jsonl") {
      fs::remove(file);
    }
  }
}

void collect(program& source, const fs::path& out) {
  source.for_each_unit(out / "traces", [](const CompileCommand& command, const fs::path& output) {
    const auto collector = std::make_shared<trace_collector>();
    const bool compiles = analyze(command, collector).has_value();
    write_traces(output, compiles ? collector->traces() : std::set<handle_trace>());
    return compiles;
  });
}

void learn(const fs::path& out) {
  const std::vector<protocol> all = learn_protocols(read_traces(out / "traces"));
  save_protocols(out / "protocols", all);
  std::cerr << "Learnt " << all.size() << " protocols, which are in "
            << printable((out / "protocols").string()) << ".\n";
  for (const protocol& one : all) {
    const auto dot = tracefold::io::draw({one.model});
    const auto picture = dot ? tracefold::io::render(*dot, "svg") : dot;
    if (!picture) {
      std::cerr << "Some have no picture: " << picture.error().cause << ".\n";
      return;
    }
    write_file(out / "protocols" / (one.name + ".svg"), *picture);
  }
}

/// Tells whether there are findings.
bool check(program& source, const fs::path& out) {
  const auto judge = std::make_shared<protocol_judge>(load_protocols(out / "protocols"));
  const fs::path parts = out / "findings.parts";
  remove_unit_files(parts);
  source.for_each_unit(parts, [&](const CompileCommand& command, const fs::path& output) {
    const auto found = analyze(command, judge);
    write_file(output, nlohmann::json(found.value_or(std::vector<finding>()))
                           .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    return found.has_value();
  });
  std::vector<finding> findings;
  for (const auto& part : fs::directory_iterator(parts)) {
    std::ranges::move(nlohmann::json::parse(std::ifstream(part.path())).get<std::vector<finding>>(),
                      std::back_inserter(findings));
  }
  fs::remove_all(parts);
  rank(findings);
  write_file(out / "findings.sarif", to_sarif(findings, source.root()));
  for (const finding& one : findings) {
    std::cout << printable(one.place.file) << ':' << one.place.line << ':' << one.place.column
              << ": warning: " << printable(one.place.text) << " [" << one.rule_id << "]\n";
  }
  return !findings.empty();
}

int run(const std::vector<std::string>& words) {
  const std::string step = words.empty() ? "" : words[0];
  const bool is_one_step = words.size() == 3 && (step == "collect" || step == "check");
  if (words.size() != 2 && !is_one_step) {
    std::cerr << usage << '\n';
    return step == "--help" ? 0 : 2;
  }
  const fs::path out = fs::absolute(words.back());
  if (step == "learn") {
    learn(out);
    return 0;
  }
  program source(words[words.size() - 2]);
  if (!is_one_step) {
    remove_unit_files(out / "traces");
  }
  if (!is_one_step || step == "collect") {
    collect(source, out);
  }
  if (!is_one_step) {
    learn(out);
  }
  const bool has_findings = (!is_one_step || step == "check") && check(source, out);
  return source.has_errors() ? 2 : has_findings ? 1 : 0;
}

}  // namespace
}  // namespace protocols

int main(int count, char** arguments) {
  try {
    return protocols::run({arguments + 1, arguments + count});
  } catch (const std::exception& problem) {
    std::cerr << "tracefold_protocols: error: " << tracefold::io::printable(problem.what()) << '\n';
    return 2;
  }
}
