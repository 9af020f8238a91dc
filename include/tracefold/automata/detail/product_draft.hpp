#pragma once

#include <array>

#include <tracefold/automata/construction.hpp>
#include <tracefold/automata/detail/construction_halt.hpp>
#include <tracefold/automata/graph.hpp>
#include <tracefold/detail/sequence_set.hpp>

namespace tracefold::detail {

inline result<graph_draft> product_draft(const graph<>& first, const graph<>& second,
                                         const construction_options& options) {
  sequence_set pairs;
  const auto number = [&](state_id left, state_id right) {
    return pairs.intern(std::array{left, right}).first;
  };
  graph_draft draft;
  if (auto halt = construction_halt(options, "intersecting", 0,
                                    first.initial().size() * second.initial().size())) {
    return *halt;
  }
  for (const endpoint& left : first.initial()) {
    for (const endpoint& right : second.initial()) {
      draft.initial.push_back({number(left.state, right.state)});
    }
  }
  for (state_id state = 0; state < pairs.size(); ++state) {
    if (auto halt = construction_halt(options, "intersecting", state, pairs.size(),
                                      10 * draft.edges.size())) {
      return *halt;
    }
    const state_id left = pairs[state][0];
    const state_id right = pairs[state][1];
    if (first.is_accepting(left) && second.is_accepting(right)) {
      draft.accepting.push_back({state});
    }
    // Both sides are in the order of their events, so the shorter can lead.
    const bool left_leads = first.arcs(left).size() <= second.arcs(right).size();
    for (auto rest = left_leads ? first.arcs(left) : second.arcs(right); !rest.empty();) {
      const event_id event = rest[0].event;
      const auto own = first.arcs(left, event);
      const auto partners = second.arcs(right, event);
      rest = rest.subspan(left_leads ? own.size() : partners.size());
      for (const auto& step : own.first(partners.empty() ? 0 : own.size())) {
        for (const auto& partner : partners) {
          draft.edges.push_back({state, event, number(step.target, partner.target)});
        }
      }
    }
  }
  draft.states = pairs.size();
  return draft;
}

}  // namespace tracefold::detail
