#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>

#include "handles.hpp"
#include "observer.hpp"

namespace protocols {

/// A call as one function sees it: the call itself, or the one that leads to it.
struct call_site {
  const clang::StackFrameContext* frame = nullptr;
  const clang::Stmt* call = nullptr;

  /// The same as the caller sees it.
  [[nodiscard]] call_site in_caller() const {
    return {frame->getParent()->getStackFrame(), frame->getCallSite()};
  }

  /// The same as the innermost function sees it that is, or has called, `other` too.
  [[nodiscard]] call_site shared_with(const clang::StackFrameContext* other) const {
    call_site site = *this;
    while (site.frame != other && !site.frame->isParentOf(other) && !site.frame->inTopFrame()) {
      site = site.in_caller();
    }
    return site;
  }

  friend bool operator==(const call_site&, const call_site&) = default;
};

/// All that the program state holds about one handle.
struct handle_state {
  handle subject;
  progress so_far;
  /// Whether a call has made it, so that it is lost when the last reference goes.
  bool is_created = false;
  /// Whether the function has done anything since the handle's first event. One that only acquires
  /// is a wrapper, not a leak.
  bool has_worked = false;
  /// Its first event, in the innermost function that holds all of them.
  call_site first;
  /// Its last event, while the path has not yet shown whether that failed.
  const std::string* pending_event = nullptr;
  clang::ento::SymbolRef pending_result = nullptr;

  friend bool operator==(const handle_state&, const handle_state&) = default;

  /// How Clang hashes a part of the program state.
  void Profile(llvm::FoldingSetNodeID& id) const {
    for (const void* part :
         std::initializer_list<const void*>{subject.symbol, subject.object, first.frame, first.call,
                                            pending_event, pending_result}) {
      id.AddPointer(part);
    }
    for (const std::size_t part :
         {std::size_t{so_far.number}, hash_value(so_far.at), std::size_t{so_far.last_step}}) {
      id.AddInteger(part);
    }
    id.AddBoolean(is_created);
    id.AddBoolean(has_worked);
  }
};

}  // namespace protocols
