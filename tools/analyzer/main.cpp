// Infers how a program uses each type of handle, draws that, and reports the paths that deviate.
#include <filesystem>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include <clang/Frontend/ASTUnit.h>
#include <clang/Tooling/CompilationDatabase.h>
#include <clang/Tooling/Tooling.h>
#include <nlohmann/json.hpp>

#include <tracefold/io/drawing.hpp>
#include <tracefold/io/graphviz.hpp>
#include <tracefold/io/output_files.hpp>

#include "protocol.hpp"

namespace {

namespace io = tracefold::io;

/// File, line, column, rule and message.
using finding = std::tuple<std::string, unsigned, unsigned, std::string, std::string>;

std::map<std::string, protocols::protocol> learn_protocols(
    const std::vector<std::unique_ptr<clang::ASTUnit>>& units) {
  std::map<std::string, protocols::protocol> by_type;
  for (const auto& unit : units) {
    std::vector<const clang::DeclContext*> scopes{unit->getASTContext().getTranslationUnitDecl()};
    while (!scopes.empty()) {
      const clang::DeclContext* scope = scopes.back();
      scopes.pop_back();
      for (const clang::Decl* declared : scope->decls()) {
        // A function in a header would be counted once for each unit.
        if (!unit->getSourceManager().isInMainFile(declared->getLocation())) {
          continue;
        }
        const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declared);
        if (function != nullptr && function->doesThisDeclarationHaveABody() &&
            !function->isTemplated()) {
          protocols::function_paths(*function).for_each_handle(
              [&](clang::QualType type, const auto& paths) {
                by_type[type.getAsString()].add(*function, paths);
              });
        } else if (const auto* inner = llvm::dyn_cast<clang::DeclContext>(declared)) {
          scopes.push_back(inner);
        }
      }
    }
  }
  return by_type;
}

std::string sarif(const std::set<finding>& findings) {
  nlohmann::json results = nlohmann::json::array();
  for (const auto& [file, line, column, rule, message] : findings) {
    std::string uri = "file://";
    for (const char byte : file) {
      uri += llvm::isAlnum(byte) || llvm::StringRef("/.-_").contains(byte)
                 ? std::string(1, byte)
                 : '%' + llvm::toHex(llvm::StringRef(&byte, 1));
    }
    const nlohmann::json place{{"artifactLocation", {{"uri", uri}}},
                               {"region", {{"startLine", line}, {"startColumn", column}}}};
    results.push_back({{"ruleId", rule},
                       {"level", "warning"},
                       {"message", {{"text", message}}},
                       {"locations", nlohmann::json::array({{{"physicalLocation", place}}})}});
  }
  const nlohmann::json run{{"tool", {{"driver", {{"name", "tracefold_protocols"}}}}},
                           {"results", results}};
  return nlohmann::json{{"version", "2.1.0"}, {"runs", nlohmann::json::array({run})}}.dump(2) +
         '\n';
}

int analyze(const std::string& build_folder, const std::filesystem::path& output) {
  std::string problem;
  const auto commands =
      clang::tooling::CompilationDatabase::loadFromDirectory(build_folder, problem);
  if (!commands) {
    throw std::runtime_error(problem);
  }
  clang::tooling::ClangTool tool(*commands, commands->getAllFiles());
  tool.appendArgumentsAdjuster(clang::tooling::getInsertArgumentAdjuster(
      {"-w", "-resource-dir=" CLANG_RESOURCES}, clang::tooling::ArgumentInsertPosition::END));
  // Events point into the syntax trees, so all of them stay alive.
  std::vector<std::unique_ptr<clang::ASTUnit>> units;
  if (tool.buildASTs(units) != 0) {
    throw std::runtime_error("not every file could be parsed");
  }
  std::filesystem::create_directories(output);
  io::output_files files;
  std::set<finding> findings;
  for (const auto& [type, protocol] : learn_protocols(units)) {
    for (const auto& [rule, message, function, where] : protocol.deviations()) {
      const auto& sources = function->getASTContext().getSourceManager();
      const clang::FullSourceLoc place(sources.getExpansionLoc(where), sources);
      findings.emplace(place.getFileEntry()->tryGetRealPathName(), place.getLineNumber(),
                       place.getColumnNumber(), rule,
                       std::string(type).append(": ").append(message));
    }
    if (protocol.function_count() > 1) {
      std::string name = type;
      std::ranges::replace_if(name, [](char byte) { return !llvm::isAlnum(byte); }, '_');
      const auto dot = io::draw({protocol.named_model()}, {.max_arrows = 150, .fit = true}).value();
      files.stage(output / (name.substr(0, 100) + ".svg"), io::render(dot, "svg").value()).value();
    }
  }
  files.stage(output / "findings.sarif", sarif(findings)).value();
  files.commit().value();
  for (const auto& [file, line, column, rule, message] : findings) {
    std::cout << io::printable(file) << ':' << line << ':' << column
              << ": warning: " << io::printable(message) << " [" << rule << "]\n";
  }
  return findings.empty() ? 0 : 1;
}

}  // namespace

int main(int count, char** arguments) {
  try {
    if (count != 3) {
      throw std::runtime_error(
          "usage: tracefold_protocols FOLDER_OF_COMPILE_COMMANDS OUTPUT_FOLDER");
    }
    return analyze(arguments[1], arguments[2]);
  } catch (const std::exception& problem) {
    std::cerr << "tracefold_protocols: error: " << problem.what() << '\n';
    return 2;
  }
}
