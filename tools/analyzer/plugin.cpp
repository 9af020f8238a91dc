// The checking step as a plugin for `clang --analyze`.
#include <memory>

#include <clang/AST/ASTContext.h>
#include <clang/StaticAnalyzer/Core/AnalyzerOptions.h>
#include <clang/StaticAnalyzer/Frontend/CheckerRegistry.h>

#include "handle_checker.hpp"
#include "protocol_judge.hpp"

namespace protocols {

namespace {

void add_protocol_checker(clang::ento::CheckerManager& checkers) {
  const llvm::StringRef folder =
      checkers.getAnalyzerOptions().getCheckerStringOption(checker_name, "Folder");
  try {
    add_handle_checker(checkers, std::make_shared<protocol_judge>(load_protocols(folder.str())));
  } catch (const std::exception& problem) {
    clang::DiagnosticsEngine& diagnostics = checkers.getASTContext().getDiagnostics();
    diagnostics.Report(diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << problem.what();
  }
}

}  // namespace

}  // namespace protocols

extern "C" void clang_registerCheckers(clang::ento::CheckerRegistry& registry) {
  registry.addChecker(
      protocols::add_protocol_checker,
      [](const clang::ento::CheckerManager& /*checkers*/) { return true; }, protocols::checker_name,
      "Checks handles against the protocols that tracefold_protocols has learnt", "", false);
  registry.addCheckerOption("string", protocols::checker_name, "Folder", "out/protocols",
                            "The folder of the protocols", "released");
}

extern "C" const char clang_analyzerAPIVersionString[] = CLANG_ANALYZER_API_VERSION_STRING;
