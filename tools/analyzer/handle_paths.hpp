#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ParentMap.h>
#include <clang/Analysis/CFG.h>

namespace protocols {

/// A call that involves a handle. Its event is Clang's declaration of the function called.
struct use {
  const clang::FunctionDecl* callee;
  const clang::Expr* site;

  friend auto operator<=>(const use&, const use&) = default;
};

using path = std::vector<use>;

/// A variable, and the fields that lead from it to the handle, as in `&server->lock`.
using handle = std::vector<const clang::ValueDecl*>;

/// Follows each handle of one function along its control-flow paths.
class function_paths {
 public:
  explicit function_paths(const clang::FunctionDecl& function)
      : context_(function.getASTContext()), parents_(function.getBody()) {
    clang::CFG::BuildOptions options;
    graph_ =
        clang::CFG::buildCFG(&function, function.getBody(), &context_, options.setAllAlwaysAdd());
    for (const clang::CFGBlock* block :
         graph_ ? graph_->const_nodes()
                : llvm::make_range(clang::CFG::const_iterator(), clang::CFG::const_iterator())) {
      for (const clang::CFGElement& element : *block) {
        if (const auto statement = element.getAs<clang::CFGStmt>()) {
          classify(*statement->getStmt(), *block);
        }
      }
    }
  }

  /// Calls `visit(handle's type, paths)` for each handle that has any.
  template <class Visit>
  void for_each_handle(Visit visit) const {
    for (const auto& [followed, steps] : steps_) {
      const clang::QualType type = followed.back()->getType();
      if (const auto found = paths_of(followed, steps); !found.empty()) {
        visit((type->isPointerType() ? type->getPointeeType() : type).getUnqualifiedType(), found);
      }
    }
  }

 private:
  enum class effect : std::uint8_t { creates, uses, escapes };
  struct step {
    effect what;
    use call{};
  };
  using steps_by_block = std::map<const clang::CFGBlock*, std::vector<step>>;
  static constexpr std::size_t most_visits = 20'000;

  /// A local pointer to a struct, or a struct anywhere. Other pointers start in mid-protocol.
  static std::optional<handle> handle_in(const clang::Expr* expression) {
    handle fields;
    for (; const auto* member = llvm::dyn_cast<clang::MemberExpr>(expression);
         expression = member->getBase()->IgnoreParenImpCasts()) {
      fields.insert(fields.begin(), member->getMemberDecl());
    }
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(expression);
    if (name != nullptr) {
      fields.insert(fields.begin(), name->getDecl());
    }
    return (name != nullptr || llvm::isa<clang::CXXThisExpr>(expression)) && !fields.empty() &&
                   is_followed(*fields.back())
               ? std::optional(fields)
               : std::nullopt;
  }

  static bool is_followed(const clang::ValueDecl& declared) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declared);
    const clang::QualType type = declared.getType();
    return type->isRecordType() ||
           (variable != nullptr && variable->isLocalVarDecl() && variable->hasLocalStorage() &&
            type->isPointerType() && type->getPointeeType()->isRecordType());
  }

  /// Any other function might close or keep the handle, so passing it there is an escape.
  [[nodiscard]] step call_step(effect what, const clang::Expr* expression,
                               const handle& followed) const {
    const auto* call = llvm::dyn_cast_or_null<clang::CallExpr>(expression);
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee == nullptr) {
      return {effect::escapes};
    }
    const auto& sources = context_.getSourceManager();
    const clang::QualType type = followed.back()->getType();
    const auto* record = (type->isPointerType() ? type->getPointeeType() : type)->getAsRecordDecl();
    const auto file_of = [&](const clang::Decl* declared) {
      return sources.getFileID(sources.getExpansionLoc(declared->getLocation()));
    };
    const bool is_interface = sources.isInSystemHeader(callee->getLocation()) ||
                              llvm::isa<clang::CXXMethodDecl>(callee) ||
                              file_of(callee->getCanonicalDecl()) == file_of(record);
    return {is_interface ? what : effect::escapes, {callee->getCanonicalDecl(), call}};
  }

  void classify(const clang::Stmt& statement, const clang::CFGBlock& block) {
    if (const auto* declaration = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration->getSingleDecl());
      if (variable != nullptr && variable->hasInit() && variable->getType()->isPointerType() &&
          is_followed(*variable)) {
        steps_[{variable}][&block].push_back(
            call_step(effect::creates, variable->getInit()->IgnoreParenCasts(), {variable}));
      }
    } else if (const auto* expression = llvm::dyn_cast<clang::Expr>(&statement)) {
      if (const auto followed = handle_in(expression)) {
        if (const auto made = step_at(*expression, *followed)) {
          steps_[*followed][&block].push_back(*made);
        }
      }
    }
  }

  /// What the code around a mention of a handle does with it. Tests and field reads do nothing.
  [[nodiscard]] std::optional<step> step_at(const clang::Expr& mention,
                                            const handle& followed) const {
    const clang::Stmt* user = parents_.getParentIgnoreParenCasts(&mention);
    if (const auto* unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(user)) {
      if (unary->getOpcode() != clang::UO_AddrOf || mention.getType()->isPointerType()) {
        return unary->getOpcode() == clang::UO_LNot ? std::nullopt
                                                    : std::optional(step{effect::escapes});
      }
      user = parents_.getParentIgnoreParenCasts(user);
    }
    if (const auto* member = llvm::dyn_cast_or_null<clang::MemberExpr>(user)) {
      if (!llvm::isa<clang::CXXMethodDecl>(member->getMemberDecl())) {
        return std::nullopt;
      }
      user = parents_.getParentIgnoreParenCasts(user);
    }
    if (const auto* binary = llvm::dyn_cast_or_null<clang::BinaryOperator>(user)) {
      if (binary->getOpcode() == clang::BO_Assign && binary->getLHS()->IgnoreParens() == &mention) {
        const bool is_passed_on =
            llvm::isa_and_nonnull<clang::ReturnStmt>(parents_.getParentIgnoreParenCasts(user));
        return is_passed_on
                   ? step{effect::escapes}
                   : call_step(effect::creates, binary->getRHS()->IgnoreParenCasts(), followed);
      }
      return binary->isComparisonOp() || binary->isLogicalOp()
                 ? std::nullopt
                 : std::optional(step{effect::escapes});
    }
    const auto* choice = llvm::dyn_cast_or_null<clang::ConditionalOperator>(user);
    if (llvm::isa_and_nonnull<clang::IfStmt, clang::WhileStmt, clang::ForStmt, clang::DoStmt>(
            user) ||
        (choice != nullptr && choice->getCond()->IgnoreParenCasts() == &mention)) {
      return std::nullopt;
    }
    return call_step(effect::uses, llvm::dyn_cast_or_null<clang::Expr>(user), followed);
  }

  /// The branch of `block`, 0 or 1, on which the pointer is null, if it tests that.
  [[nodiscard]] std::optional<unsigned> null_branch(const clang::CFGBlock& block,
                                                    const handle& followed) const {
    unsigned branch = 1;
    for (const clang::Expr* test = block.succ_size() == 2 ? block.getLastCondition() : nullptr;
         test != nullptr;) {
      test = test->IgnoreParenCasts();
      const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(test);
      const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(test);
      const auto is_null = [&](const clang::Expr* side) {
        return side->isNullPointerConstant(context_, clang::Expr::NPC_NeverValueDependent) !=
               clang::Expr::NPCK_NotNull;
      };
      if (unary != nullptr && unary->getOpcode() == clang::UO_LNot) {
        branch ^= 1U;
        test = unary->getSubExpr();
      } else if (binary != nullptr && binary->isEqualityOp() &&
                 (is_null(binary->getLHS()) || is_null(binary->getRHS()))) {
        branch ^= binary->getOpcode() == clang::BO_EQ ? 1U : 0U;
        test = is_null(binary->getLHS()) ? binary->getRHS() : binary->getLHS();
      } else if (binary != nullptr && binary->getOpcode() == clang::BO_Assign) {
        test = binary->getLHS();
      } else {
        return handle_in(test) == followed ? std::optional(branch) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  /// Applies a block's steps. An absent path has escaped. Tells whether the walk goes on:
  /// a call is taken at most twice, which bounds loops.
  static bool apply(const std::vector<step>& steps, std::optional<path>& trace,
                    std::set<path>& found) {
    for (const auto& [what, call] : steps) {
      if (what == effect::creates && trace && !trace->empty()) {
        found.insert(*trace);
      }
      if (what != effect::uses) {
        trace = what == effect::creates ? std::optional(path()) : std::nullopt;
      }
      if (trace) {
        if (std::ranges::count(*trace, call) == 2) {
          return false;
        }
        trace->push_back(call);
      }
    }
    return true;
  }

  [[nodiscard]] std::set<path> paths_of(const handle& followed, const steps_by_block& steps) const {
    using place = std::pair<const clang::CFGBlock*, std::optional<path>>;
    std::set<path> found;
    std::set<place> seen;
    std::vector<place> waiting{{&graph_->getEntry(), followed.back()->getType()->isPointerType()
                                                         ? std::nullopt
                                                         : std::optional(path())}};
    while (!waiting.empty() && seen.size() < most_visits) {
      auto [block, trace] = std::move(waiting.back());
      waiting.pop_back();
      if (!seen.emplace(block, trace).second || block->hasNoReturnElement() ||
          (steps.contains(block) && !apply(steps.at(block), trace, found))) {
        continue;
      }
      if (block == &graph_->getExit() && trace && !trace->empty()) {
        found.insert(*trace);
      }
      unsigned branch = 0;
      for (const clang::CFGBlock* next : block->succs()) {
        if (const bool is_null = null_branch(*block, followed) == branch++; next != nullptr) {
          waiting.emplace_back(next, is_null ? std::nullopt : trace);
        }
      }
    }
    return found;
  }

  clang::ASTContext& context_;
  clang::ParentMap parents_;
  std::unique_ptr<clang::CFG> graph_;
  std::map<handle, steps_by_block> steps_;
};

}  // namespace protocols
