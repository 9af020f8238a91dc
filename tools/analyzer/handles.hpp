#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <clang/StaticAnalyzer/Core/PathSensitive/CallEvent.h>
#include <clang/StaticAnalyzer/Core/PathSensitive/ProgramState.h>

#include "events.hpp"

namespace protocols {

/// A value that calls act on: a symbol, or an object by its address.
struct handle {
  clang::ento::SymbolRef symbol = nullptr;
  const clang::ento::MemRegion* object = nullptr;

  /// Nothing, for a value that the analyzer cannot name, such as a constant.
  static std::optional<handle> of(clang::ento::SVal value);

  /// The same for each reading of one field or global. After an unknown call, the analyzer gives
  /// such a reading a new symbol, although it is most often the same handle.
  [[nodiscard]] std::size_t key() const;

  /// Whether it is a local variable that has no value until a call gives it one.
  [[nodiscard]] bool is_new_local() const;

  friend bool operator==(const handle&, const handle&) = default;
};

/// One handle's part in a call.
struct handle_use {
  handle subject;
  std::string kind;   ///< Empty if its type gives no kind of handle.
  std::string event;  ///< See events.hpp.
  bool is_read_only;  ///< The call has the handle as a pointer to const, so it cannot take it over.
  bool is_result;     ///< The call returns the handle.
};

/// The handles that `call` takes, and those that it makes. It must have been evaluated.
std::vector<handle_use> uses_in(const clang::ento::CallEvent& call,
                                const clang::ento::ProgramStateRef& state);

/// The signs that `symbol`, which may be null, can have in `state`.
signs signs_of(clang::ento::SymbolRef symbol, const clang::ento::ProgramStateRef& state);

/// Whether `symbol`, which a call has returned as a handle, is known to be null or some other mark
/// of failure.
bool is_no_handle(clang::ento::SymbolRef symbol, const clang::ento::ProgramStateRef& state);

}  // namespace protocols
