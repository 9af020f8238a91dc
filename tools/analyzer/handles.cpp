#include "handles.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/Hashing.h>

namespace protocols {

namespace {

namespace ento = clang::ento;
using llvm::dyn_cast;
using llvm::isa;

/// Where a symbol was read from, if that is a field or a global.
const ento::MemRegion* lasting_place_of(ento::SymbolRef symbol) {
  const ento::MemRegion* place = symbol->getOriginRegion();
  return place != nullptr && !place->hasStackStorage() ? place : nullptr;
}

/// The kind of handle that a value of this type is, or nothing.
std::string kind_of(clang::QualType type) {
  if (!type->isPointerType() && !type->isReferenceType()) {
    const bool is_descriptor = type->isIntegerType() && !type->isEnumeralType() &&
                               !type->isBooleanType() && !type->isAnyCharacterType();
    return std::string(is_descriptor ? integer_kind : "");
  }
  const clang::RecordDecl* record = type->getPointeeType()->getAsRecordDecl();
  if (record == nullptr) {
    return std::string(type->isPointerType() && !type->isFunctionPointerType() ? pointer_kind : "");
  }
  // Containers, strings and smart pointers take any order of calls, and there are very many of
  // them.
  if (isa<clang::ClassTemplateSpecializationDecl>(record)) {
    return "";
  }
  const clang::TypedefNameDecl* alias = record->getTypedefNameForAnonDecl();
  return alias != nullptr ? alias->getQualifiedNameAsString() : record->getQualifiedNameAsString();
}

/// Whether `call` is made, at any depth, by a member of the class that it calls.
bool is_inside_own_class(const ento::CallEvent& call, const clang::CXXMethodDecl& method) {
  for (const clang::LocationContext* frame = call.getLocationContext(); frame != nullptr;
       frame = frame->getParent()) {
    if (const auto* caller = dyn_cast<clang::CXXMethodDecl>(frame->getDecl());
        caller != nullptr && caller->getParent() == method.getParent()) {
      return true;
    }
  }
  return false;
}

/// Whether `call` is given an array of the type that it returns, as `fgets` is. Its result is then
/// most likely that array, and no new handle.
bool may_return_its_buffer(const ento::CallEvent& call) {
  for (unsigned i = 0; i < call.getNumArgs() && i < call.parameters().size(); ++i) {
    const ento::MemRegion* region = call.getArgSVal(i).getAsRegion();
    const auto* array =
        region == nullptr ? nullptr : dyn_cast<ento::TypedValueRegion>(region->StripCasts());
    if (array != nullptr && array->getValueType()->isArrayType() &&
        !isa<ento::StringRegion>(array) &&
        call.getDecl()->getASTContext().hasSameUnqualifiedType(call.parameters()[i]->getType(),
                                                               call.getResultType())) {
      return true;
    }
  }
  return false;
}

void add_arguments(const ento::CallEvent& call, const std::string& name,
                   const ento::ProgramStateRef& state, std::vector<handle_use>& uses) {
  for (unsigned i = 0; i < call.getNumArgs(); ++i) {
    // The arguments of `printf` and its like are only looked at.
    if (call.getDecl() != nullptr && i >= call.parameters().size()) {
      break;
    }
    const clang::QualType type =
        call.getDecl() != nullptr ? call.parameters()[i]->getType() : call.getArgExpr(i)->getType();
    const clang::QualType pointee = type->getPointeeType();
    const std::string event = i == 0 ? name : name + '#' + std::to_string(i + 1);
    const auto subject = handle::of(call.getArgSVal(i));
    if (!subject) {
      continue;
    }
    const bool is_read_only = !pointee.isNull() && pointee.isConstQualified();
    if (const auto* local = llvm::dyn_cast_or_null<ento::VarRegion>(subject->object);
        local != nullptr && !pointee.isNull() && !is_read_only && local->hasStackStorage() &&
        local->getValueType()->isScalarType()) {
      if (const auto written = handle::of(state->getSVal(local));
          written && written->symbol != nullptr) {
        uses.push_back({*written, kind_of(pointee), '=' + event, false, false});
      }
    } else if (const std::string kind = kind_of(type);
               subject->symbol != nullptr || !is_untyped(kind)) {
      uses.push_back({*subject, kind, event, is_read_only, false});
    } else {
      uses.push_back({*subject, "", event, is_read_only, false});
    }
  }
}

}  // namespace

std::optional<handle> handle::of(ento::SVal value) {
  if (const ento::MemRegion* region = value.getAsRegion()) {
    region = region->StripCasts();
    const auto* pointed_to = dyn_cast<ento::SymbolicRegion>(region);
    return pointed_to != nullptr ? handle{pointed_to->getSymbol()} : handle{nullptr, region};
  }
  const ento::SymbolRef symbol = value.getAsSymbol();
  return symbol != nullptr && isa<ento::SymbolData>(symbol) ? std::optional(handle{symbol})
                                                            : std::nullopt;
}

std::size_t handle::key() const {
  // The key is the way to the handle from a variable or symbol: its fields, and where it follows a
  // pointer.
  llvm::hash_code code = 0;
  for (handle at = *this;;) {
    if (const ento::MemRegion* place =
            at.symbol != nullptr ? lasting_place_of(at.symbol) : nullptr) {
      code = llvm::hash_combine(code, '*');
      at = {nullptr, place};
    } else if (const auto* field = llvm::dyn_cast_or_null<ento::FieldRegion>(at.object)) {
      code = llvm::hash_combine(code, field->getDecl());
      at = *of(ento::loc::MemRegionVal(field->getSuperRegion()));
    } else {
      return llvm::hash_combine(code, at.symbol, at.object);
    }
  }
}

bool handle::is_new_local() const {
  const auto* variable = llvm::dyn_cast_or_null<ento::VarRegion>(object);
  if (variable == nullptr || !variable->hasStackNonParametersStorage() ||
      !variable->getValueType()->isRecordType()) {
    return false;
  }
  const auto* construction =
      llvm::dyn_cast_or_null<clang::CXXConstructExpr>(variable->getDecl()->getInit());
  return !variable->getDecl()->hasInit() ||
         (construction != nullptr && construction->getNumArgs() == 0);
}

std::vector<handle_use> uses_in(const ento::CallEvent& call, const ento::ProgramStateRef& state) {
  std::vector<handle_use> uses;
  const auto* callee = llvm::dyn_cast_or_null<clang::NamedDecl>(call.getDecl());
  const std::string name =
      callee != nullptr ? callee->getQualifiedNameAsString() : "(a function pointer)";
  const auto* member_call = dyn_cast<ento::CXXMemberCall>(&call);
  if (const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(callee);
      member_call != nullptr && method != nullptr) {
    if (const auto self = handle::of(member_call->getCXXThisVal());
        self && !is_inside_own_class(call, *method)) {
      uses.push_back({*self, kind_of(method->getThisType()), name, method->isConst(), false});
    }
  }
  add_arguments(call, name, state, uses);
  if (const auto made = handle::of(call.getReturnValue());
      made && made->symbol != nullptr && callee != nullptr && !may_return_its_buffer(call)) {
    uses.push_back({*made, kind_of(call.getResultType()), '=' + name, false, true});
  }
  return uses;
}

signs signs_of(ento::SymbolRef symbol, const ento::ProgramStateRef& state) {
  if (symbol == nullptr) {
    return any_sign;
  }
  ento::SValBuilder& values = state->getStateManager().getSValBuilder();
  const ento::SVal value = values.makeSymbolVal(symbol);
  if (state->isNull(value).isConstrainedTrue()) {
    return zero;
  }
  signs possible = state->isNonNull(value).isConstrainedTrue() ? negative | positive : any_sign;
  if (symbol->getType()->isSignedIntegerType()) {
    const llvm::APSInt* least = values.getMinValue(state, value);
    const llvm::APSInt* most = values.getMaxValue(state, value);
    possible &= ~(least != nullptr && least->isNonNegative() ? negative : 0U);
    possible &= ~(most != nullptr && most->isNonPositive() ? positive : 0U);
  }
  return possible;
}

bool is_no_handle(ento::SymbolRef symbol, const ento::ProgramStateRef& state) {
  ento::SValBuilder& values = state->getStateManager().getSValBuilder();
  // A handle that equals a constant, such as MAP_FAILED or a standard descriptor, is not the
  // function's own either.
  return (signs_of(symbol, state) & positive) == 0 ||
         values.getKnownValue(state, values.makeSymbolVal(symbol)) != nullptr;
}

}  // namespace protocols
