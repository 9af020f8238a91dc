#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <clang/Tooling/CompilationDatabase.h>

#include "findings.hpp"
#include "observer.hpp"

namespace protocols {

/// Runs the Clang Static Analyzer on one translation unit, with `observer` on its handles. It
/// returns the observer's faults, or nothing if the file does not compile, for which Clang prints
/// its errors.
std::optional<std::vector<finding>> analyze(const clang::tooling::CompileCommand& command,
                                            const std::shared_ptr<handle_observer>& observer);

}  // namespace protocols
