#include "handle_checker.hpp"

#include <deque>
#include <map>
#include <set>
#include <string>

#include <clang/StaticAnalyzer/Core/BugReporter/BugType.h>
#include <clang/StaticAnalyzer/Core/Checker.h>
#include <clang/StaticAnalyzer/Core/PathSensitive/CheckerContext.h>

#include "handle_state.hpp"

REGISTER_MAP_WITH_PROGRAMSTATE(followed_handles, std::size_t, protocols::handle_state)
// The local objects that some call has had, and that are therefore no longer new.
REGISTER_SET_WITH_PROGRAMSTATE(used_locals, std::size_t)

namespace protocols {
namespace {

namespace check = clang::ento::check;
using clang::ento::CheckerContext;
using clang::ento::ProgramStateRef;

/// A fault that the current step of a path has shown.
struct located_fault {
  fault what;
  std::size_t key;  ///< Of the handle.
  call_site site;   ///< In the function that has the fault. Reports are told apart by it.
};
using fault_list = std::vector<located_fault>;

class handle_checker
    : public clang::ento::Checker<check::PostCall, check::DeadSymbols, check::EndFunction,
                                  check::PointerEscape, check::Bind, check::Location> {
 public:
  explicit handle_checker(std::shared_ptr<handle_observer> observer)
      : observer_(std::move(observer)) {
    for (const rule_text& one : rules) {
      const bool is_leak = &one == &rules[static_cast<std::size_t>(rule::missing_end)];
      bug_types_.emplace_back(this, one.id, "Protocol", /*SuppressOnSink=*/is_leak);
    }
  }

  void checkPostCall(const clang::ento::CallEvent& call, CheckerContext& context) const {
    // The calls inside an inlined function are the events. But a member call is one itself.
    const bool is_member_call = llvm::isa<clang::ento::CXXMemberCall>(call);
    ProgramStateRef state = context.wasInlined
                                ? after_return(context.getState(), context.getStackFrame())
                                : context.getState();
    if ((context.wasInlined && !is_member_call) || call.getOriginExpr() == nullptr) {
      context.addTransition(state);
      return;
    }
    std::vector<handle_use> uses = uses_in(call, state);
    if (context.wasInlined) {
      std::erase_if(uses,
                    [&](const handle_use& use) { return &use != uses.data() || use.is_result; });
    }
    state = after_work(state, nullptr);
    std::vector<std::pair<std::size_t, std::string>> notes;
    fault_list faults;
    const call_site here{context.getStackFrame(), call.getOriginExpr()};
    for (const handle_use& use : uses) {
      state = take(use, here, call.getReturnValue().getAsSymbol(), state, faults);
      if (use.subject.is_new_local()) {
        state = state->add<used_locals>(use.subject.key());
      }
      if (state->contains<followed_handles>(use.subject.key())) {
        notes.emplace_back(
            use.subject.key(),
            function_of(use.event) +
                (is_creation(use.event) ? " makes the handle" : " is called on the handle"));
      }
    }
    const auto note = [this, notes](clang::ento::PathSensitiveBugReport& report) {
      const auto subject = subjects_.find(&report);
      const auto found = std::ranges::find_if(notes, [&](const auto& one) {
        return subject != subjects_.end() && one.first == subject->second;
      });
      return found == notes.end() ? std::string() : found->second;
    };
    go_on(context, state, faults, notes.empty() ? nullptr : context.getNoteTag(note));
  }

  void checkDeadSymbols(clang::ento::SymbolReaper& reaper, CheckerContext& context) const {
    ProgramStateRef state = context.getState();
    fault_list faults;
    for (const auto& [key, known] : state->get<followed_handles>()) {
      const bool is_lost = known.is_created
                               ? reaper.isDead(known.subject.symbol)
                               : known.subject.object != nullptr &&
                                     known.subject.object->hasStackNonParametersStorage() &&
                                     !reaper.isLiveRegion(known.subject.object);
      if (is_lost) {
        state = finish(key, known, state, context, faults);
      } else if (known.pending_result != nullptr && reaper.isDead(known.pending_result)) {
        state = with(state, key, settled(known, state));
      }
    }
    go_on(context, state, faults);
  }

  void checkEndFunction(const clang::ReturnStmt* returning, CheckerContext& context) const {
    if (!context.inTopFrame()) {
      return;
    }
    ProgramStateRef state = context.getState();
    if (returning != nullptr && returning->getRetValue() != nullptr) {
      state = without_handles_in(context.getSVal(returning->getRetValue()), state);
    }
    fault_list faults;
    for (const auto& [key, known] : state->get<followed_handles>()) {
      state = finish(key, known, state, context, faults);
    }
    go_on(context, state, faults);
  }

  ProgramStateRef checkPointerEscape(ProgramStateRef state,
                                     const clang::ento::InvalidatedSymbols& escaped,
                                     const clang::ento::CallEvent* call,
                                     clang::ento::PointerEscapeKind /*kind*/) const {
    if (call != nullptr && call->isInSystemHeader() && !call->argumentsMayEscape()) {
      return state;
    }
    // A handle that is passed directly has an event, and the protocol says whether that takes it
    // over.
    std::set<clang::ento::SymbolRef> passed;
    for (unsigned i = 0; call != nullptr && i < call->getNumArgs(); ++i) {
      passed.insert(handle::of(call->getArgSVal(i)).value_or(handle{}).symbol);
    }
    if (const auto* member_call = llvm::dyn_cast_or_null<clang::ento::CXXMemberCall>(call)) {
      passed.insert(handle::of(member_call->getCXXThisVal()).value_or(handle{}).symbol);
    }
    for (const auto& [key, known] : state->get<followed_handles>()) {
      if (known.is_created && escaped.contains(known.subject.symbol) &&
          !passed.contains(known.subject.symbol)) {
        state = dropped(key, known, state);
      }
    }
    return state;
  }

  void checkBind(clang::ento::SVal place, clang::ento::SVal value, const clang::Stmt* /*statement*/,
                 CheckerContext& context) const {
    ProgramStateRef state = after_work(context.getState(), value.getAsSymbol());
    // A local object whose address is stored elsewhere escapes. Clang reports that only for
    // symbols.
    const auto stored = handle::of(value);
    const clang::ento::MemRegion* target = place.getAsRegion();
    if (stored && stored->object != nullptr && target != nullptr && !target->hasStackStorage()) {
      if (const handle_state* known = state->get<followed_handles>(stored->key())) {
        state = dropped(stored->key(), *known, state);
      }
    }
    context.addTransition(state);
  }

  void checkLocation(clang::ento::SVal place, bool /*is_load*/, const clang::Stmt* /*statement*/,
                     CheckerContext& context) const {
    if (const clang::ento::MemRegion* region = place.getAsRegion();
        region != nullptr && !region->hasStackStorage()) {
      context.addTransition(after_work(context.getState(), nullptr));
    }
  }

 private:
  static ProgramStateRef with(const ProgramStateRef& state, std::size_t key,
                              const std::optional<handle_state>& known) {
    return known ? state->set<followed_handles>(key, *known) : state->remove<followed_handles>(key);
  }

  /// Notes that the function does something. Storing the result of a handle's own last call does
  /// not count.
  static ProgramStateRef after_work(ProgramStateRef state, clang::ento::SymbolRef stored) {
    for (const auto& [key, known] : state->get<followed_handles>()) {
      if (!known.is_created && !known.has_worked &&
          (stored == nullptr || stored != known.pending_result)) {
        handle_state working = known;
        working.has_worked = true;
        state = with(state, key, working);
      }
    }
    return state;
  }

  /// Makes `caller` answer for the handles that a function has created for it, or only acquired.
  /// Those that the function has lost are gone by now, so its own leak is reported in it, and not
  /// in each caller.
  static ProgramStateRef after_return(ProgramStateRef state,
                                      const clang::StackFrameContext* caller) {
    for (const auto& [key, known] : state->get<followed_handles>()) {
      if (caller->isParentOf(known.first.frame) && (known.is_created || !known.has_worked)) {
        handle_state handed_up = known;
        handed_up.first = known.first.shared_with(caller);
        state = with(state, key, handed_up);
      }
    }
    return state;
  }

  /// "name (file:line)" of the function that holds a handle's events.
  const std::string& function_holding(const handle_state& known) const {
    const clang::Decl* function = known.first.frame->getDecl();
    std::string& name = function_names_[function];
    if (name.empty()) {
      const auto* named = llvm::dyn_cast<clang::NamedDecl>(function);
      const clang::PresumedLoc place =
          function->getASTContext().getSourceManager().getPresumedLoc(function->getLocation());
      name = (named != nullptr ? named->getQualifiedNameAsString() : "a block") + " (" +
             (place.isValid() ? llvm::sys::path::filename(place.getFilename()).str() + ':' +
                                    std::to_string(place.getLine())
                              : "built in") +
             ')';
    }
    return name;
  }

  /// `known` once its pending event has been judged a success or a failure, or nothing if it is no
  /// longer followed.
  std::optional<handle_state> settled(handle_state known, const ProgramStateRef& state) const {
    if (known.is_created && is_no_handle(known.subject.symbol, state)) {
      return std::nullopt;
    }
    if (known.pending_event == nullptr) {
      return known;
    }
    const signs result = signs_of(std::exchange(known.pending_result, nullptr), state);
    const auto next = observer_->advance(known.so_far, *std::exchange(known.pending_event, nullptr),
                                         result, function_holding(known));
    known.so_far = next.value_or(progress{});
    return next ? std::optional(known) : std::nullopt;
  }

  /// Stops following a handle that someone else may now have.
  ProgramStateRef dropped(std::size_t key, const handle_state& known,
                          const ProgramStateRef& state) const {
    settled(known, state);
    return state->remove<followed_handles>(key);
  }

  ProgramStateRef without_handles_in(clang::ento::SVal value, ProgramStateRef state) const {
    struct symbol_lister : clang::ento::SymbolVisitor {
      std::set<clang::ento::SymbolRef> symbols;
      bool VisitSymbol(clang::ento::SymbolRef symbol) override {
        symbols.insert(symbol);
        return true;
      }
    } reachable;
    state->scanReachableSymbols(value, reachable);
    for (const auto& [key, known] : state->get<followed_handles>()) {
      if (handle::of(value) == known.subject ||
          (known.is_created && reachable.symbols.contains(known.subject.symbol))) {
        state = dropped(key, known, state);
      }
    }
    return state;
  }

  ProgramStateRef finish(std::size_t key, const handle_state& known, const ProgramStateRef& state,
                         CheckerContext& context, fault_list& faults) const {
    const auto last = settled(known, state);
    const bool is_wrapper = !known.is_created && !known.has_worked && !known.subject.is_new_local();
    // Nothing needs releasing on the way to `exit` or `abort`.
    const clang::CFGBlock* block = context.getPredecessor()->getCFGBlock();
    const bool ends_program = block != nullptr && block->isInevitablySinking();
    if (const auto found = last && !is_wrapper && !ends_program
                               ? observer_->finish(last->so_far, function_holding(*last))
                               : std::nullopt) {
      faults.push_back({*found, key, last->first});
    }
    return state->remove<followed_handles>(key);
  }

  ProgramStateRef take(const handle_use& use, const call_site& here, clang::ento::SymbolRef result,
                       const ProgramStateRef& state, fault_list& faults) const {
    const std::size_t key = use.subject.key();
    const handle_state* before = state->get<followed_handles>(key);
    std::optional<handle_state> known = before != nullptr ? settled(*before, state) : std::nullopt;
    if (known && use.is_read_only && !observer_->knows(known->so_far, use.event)) {
      return with(state, key, known);
    }
    // A new symbol for the same field may be another handle, so nothing is known of it.
    if (!known || known->subject != use.subject || is_creation(use.event)) {
      const bool is_fresh = is_creation(use.event) ||
                            (use.subject.is_new_local() && !state->contains<used_locals>(key));
      const auto start =
          use.kind.empty()
              ? std::nullopt
              : observer_->begin(use.kind, is_fresh ? origin::fresh : origin::borrowed, use.event);
      known = start ? std::optional(
                          handle_state{use.subject, *start, is_creation(use.event), false, here})
                    : std::nullopt;
    }
    if (!known) {
      return with(state, key, std::nullopt);
    }
    known->first = known->first.shared_with(here.frame);
    if (const auto found = observer_->vet(known->so_far, use.event)) {
      faults.push_back({*found, key, here.shared_with(known->first.frame)});
      return with(state, key, std::nullopt);
    }
    known->pending_event = &*event_names_.insert(use.event).first;
    known->pending_result = use.is_result ? nullptr : result;
    return with(
        state, key,
        known->pending_result == nullptr && !use.is_result ? settled(*known, state) : known);
  }

  /// Continues the path in `state`, and reports `faults` there.
  void go_on(CheckerContext& context, const ProgramStateRef& state, const fault_list& faults,
             const clang::ProgramPointTag* note = nullptr) const {
    static const clang::ento::CheckerProgramPointTag tag(checker_name, "fault");
    clang::ento::ExplodedNode* node = context.addTransition(state, note);
    if (node == nullptr || faults.empty()) {
      return;
    }
    node = context.generateNonFatalErrorNode(state, node, &tag);
    for (const auto& [what, key, site] : faults) {
      if (node != nullptr && site.call != nullptr) {
        auto made = std::make_unique<clang::ento::PathSensitiveBugReport>(
            bug_types_[static_cast<std::size_t>(what.broken)], what.message, node,
            clang::ento::PathDiagnosticLocation::createBegin(site.call, context.getSourceManager(),
                                                             site.frame),
            site.frame->getDecl());
        subjects_[made.get()] = key;
        context.emitReport(std::move(made));
      }
    }
  }

  std::shared_ptr<handle_observer> observer_;
  std::deque<clang::ento::BugType> bug_types_;
  // Clang calls a checker as const, and these only remember what is the same on every path.
  mutable std::set<std::string> event_names_;
  mutable std::map<const clang::Decl*, std::string> function_names_;
  mutable std::map<const clang::ento::BugReport*, std::size_t> subjects_;
};

}  // namespace

void add_handle_checker(clang::ento::CheckerManager& checkers,
                        std::shared_ptr<handle_observer> observer) {
  checkers.registerChecker<handle_checker>(std::move(observer));
}

}  // namespace protocols
