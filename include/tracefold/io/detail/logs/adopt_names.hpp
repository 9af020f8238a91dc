#pragma once

#include <tracefold/io/collector.hpp>

namespace tracefold::io::detail {

/// Gives `target`, which has seen no other events, the batch's ids for the batch's names.
template <class Target>
void adopt_names(Target& target, const trace_batch& batch) {
  for (auto id = static_cast<event_id>(target.events().size()); id < batch.names.size(); ++id) {
    target.intern(batch.names[id]);
  }
}

}  // namespace tracefold::io::detail
