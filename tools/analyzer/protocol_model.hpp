#pragma once

#include <span>

#include <tracefold/automata/nfa.hpp>

#include "habits.hpp"

namespace protocols {

/// Learns the protocol of one family as a safety model, by EDSM. The code has bugs, so `known` says
/// which runs are good. `calls` are all that can happen to a handle, and `creations` only come
/// first.
tracefold::nfa<step> learn_model(const habits& known, std::span<const step> calls,
                                 const event_set& creations);

}  // namespace protocols
