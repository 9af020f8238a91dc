#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <tracefold/traces/prefix_tree.hpp>
#include <tracefold/traces/trace_log.hpp>

namespace tracefold::detail {

/// The prefix tree of a log's inputs, with the reaction on each transition. A reaction is an
/// event's id in the sorted alphabet of the log.
struct reaction_tree {
  prefix_tree tree;
  std::vector<event_id> reactions;  ///< By node.
  /// The first two traces that give one input sequence different outputs.
  std::optional<contradiction> conflict{};
};

template <class Log, class InputOf>
reaction_tree make_reaction_tree(const Log& log, InputOf& input_of) {
  auto events = log.events().sorted();
  const std::vector<event_id> reaction_of = events.absorb(log.events());
  alphabet<owned_event_t<std::invoke_result_t<InputOf&, const typename Log::event_type&>>> inputs;
  std::vector<event_id> input_ids;  // By reaction.
  trace_log<event_id> walks;
  for (const auto& value : events) {
    input_ids.push_back(walks.intern(inputs.intern(std::invoke(input_of, value))));
  }
  for (std::size_t trace = 0; trace < log.size(); ++trace) {
    walks.add(log.ids(trace), [&](event_id id) { return input_ids[reaction_of[id]]; });
  }
  reaction_tree made{prefix_tree(walks), {}};
  made.reactions.resize(made.tree.size(), no_id);
  std::vector<std::size_t> first_trace(made.tree.size());
  for (std::size_t trace = 0; trace < log.size() && !made.conflict; ++trace) {
    state_id node = 0;
    for (const auto id : log.ids(trace)) {
      node = made.tree.child(node, input_ids[reaction_of[id]]);
      if (made.reactions[node] == no_id) {
        made.reactions[node] = reaction_of[id];
        first_trace[node] = trace;
      } else if (made.reactions[node] != reaction_of[id]) {
        made.conflict = {first_trace[node], trace};
        break;
      }
    }
  }
  return made;
}

}  // namespace tracefold::detail
