#include "analysis.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <clang/Analysis/PathDiagnostic.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/StaticAnalyzer/Frontend/AnalysisConsumer.h>
#include <clang/StaticAnalyzer/Frontend/CheckerRegistry.h>
#include <clang/Tooling/Tooling.h>

#include "handle_checker.hpp"

namespace protocols {

namespace {

namespace ento = clang::ento;

located_text located(const ento::PathDiagnosticLocation& where, llvm::StringRef text) {
  const clang::FullSourceLoc place = where.asLocation().getExpansionLoc();
  const auto file = place.getFileEntryRef();
  std::error_code ignored;
  return {file ? std::filesystem::weakly_canonical(std::filesystem::absolute(file->getName().str()),
                                                   ignored)
                     .string()
               : "",
          place.getLineNumber(), place.getColumnNumber(), text.str()};
}

/// Takes our checker's reports, with the path notes that Clang has made for them.
class finding_taker : public ento::PathDiagnosticConsumer {
 public:
  explicit finding_taker(std::vector<finding>& findings) : findings_(findings) {}

  void FlushDiagnosticsImpl(std::vector<const ento::PathDiagnostic*>& reports,
                            FilesMade* /*files*/) override {
    for (const ento::PathDiagnostic* report : reports) {
      if (report->getCheckerName() != checker_name) {
        continue;
      }
      const auto* function = llvm::dyn_cast_or_null<clang::NamedDecl>(report->getUniqueingDecl());
      finding made{report->getBugType().str(),
                   function != nullptr ? function->getQualifiedNameAsString() : "",
                   0,
                   located(report->getUniqueingLoc(), report->getVerboseDescription()),
                   {}};
      for (const auto& piece : report->path.flatten(true)) {
        if (!piece->getString().empty() && piece->getLocation().isValid()) {
          made.path.push_back(located(piece->getLocation(), piece->getString()));
        }
      }
      findings_.push_back(std::move(made));
    }
  }

  [[nodiscard]] llvm::StringRef getName() const override { return checker_name; }
  [[nodiscard]] PathGenerationScheme getGenerationScheme() const override { return Minimal; }
  [[nodiscard]] bool supportsCrossFileDiagnostics() const override { return true; }

 private:
  std::vector<finding>& findings_;
};

/// Clang registers a checker through a plain function, which has no other way to find the observer.
std::shared_ptr<handle_observer>& current_observer() {
  static std::shared_ptr<handle_observer> observer;
  return observer;
}

class analysis_action : public clang::ASTFrontendAction {
 public:
  explicit analysis_action(std::vector<finding>& findings) : findings_(findings) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    // A third of Clang's own limit for one function. Following handles keeps more paths apart, and
    // this pays for it.
    constexpr unsigned most_nodes = 75'000;
    clang::AnalyzerOptions& options = compiler.getAnalyzerOpts();
    options.CheckersAndPackages = {
        {"core", true}, {"apiModeling.TrustNonnull", true}, {checker_name, true}};
    options.SilencedCheckersAndPackages = {"core"};
    options.AnalysisDiagOpt = clang::PD_NONE;
    options.MaxNodesPerTopLevelFunction = most_nodes;
    auto consumer = ento::CreateAnalysisConsumer(compiler);
    consumer->AddDiagnosticConsumer(new finding_taker(findings_));  // The consumer owns it.
    consumer->AddCheckerRegistrationFn([](ento::CheckerRegistry& registry) {
      registry.addChecker(
          [](ento::CheckerManager& checkers) { add_handle_checker(checkers, current_observer()); },
          [](const ento::CheckerManager& /*checkers*/) { return true; }, checker_name, "", "",
          false);
    });
    return consumer;
  }

 private:
  std::vector<finding>& findings_;
};

}  // namespace

std::optional<std::vector<finding>> analyze(const clang::tooling::CompileCommand& command,
                                            const std::shared_ptr<handle_observer>& observer) {
  namespace tooling = clang::tooling;
  std::vector<std::string> words = command.CommandLine;
  for (const tooling::ArgumentsAdjuster& adjust :
       {tooling::getClangStripOutputAdjuster(), tooling::getClangStripDependencyFileAdjuster(),
        tooling::getClangSyntaxOnlyAdjuster(),
        // Fortified headers would rename some calls, and other compilers' warnings mean nothing
        // here.
        tooling::getInsertArgumentAdjuster(
            {"-w", "-U_FORTIFY_SOURCE", "-O0", "-D__clang_analyzer__",
             std::string("-resource-dir=") + CLANG_RESOURCES},
            tooling::ArgumentInsertPosition::END)}) {
    words = adjust(words, command.Filename);
  }
  std::filesystem::current_path(command.Directory);
  current_observer() = observer;
  std::vector<finding> findings;
  const llvm::IntrusiveRefCntPtr<clang::FileManager> files(new clang::FileManager({}));
  const bool compiles =
      tooling::ToolInvocation(words, std::make_unique<analysis_action>(findings), files.get())
          .run();
  for (finding& one : findings) {
    one.support = observer->support_of(one.place.text);
  }
  return compiles ? std::optional(findings) : std::nullopt;
}

}  // namespace protocols
