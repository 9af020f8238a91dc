#pragma once

#include <memory>

#include <clang/StaticAnalyzer/Core/CheckerManager.h>

#include "observer.hpp"

namespace protocols {

/// The name by which `clang --analyze` knows the checker.
inline constexpr const char* checker_name = "tracefold.Protocols";

/// Registers the checker that follows handles along each path, tells `observer`, and reports its
/// faults.
void add_handle_checker(clang::ento::CheckerManager& checkers,
                        std::shared_ptr<handle_observer> observer);

}  // namespace protocols
