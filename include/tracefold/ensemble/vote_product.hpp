#pragma once

#include <cstddef>
#include <vector>

#include <tracefold/automata/determinize.hpp>
#include <tracefold/automata/minimize.hpp>
#include <tracefold/ensemble/ensemble.hpp>

namespace tracefold {

/// The minimal DFA of an ensemble's vote, or an error at the limit. Counts are lost.
/// It can have as many states as the product of the members'. Exponential in their number at worst.
template <class Model>
[[nodiscard]] result<dfa_t<Model>> vote_product(const ensemble<Model>& models,
                                                const construction_options& options = {}) {
  using member_subsets = detail::subsets<typename Model::graph_type>;
  std::vector<member_subsets> members;
  std::vector<state_id> next;
  for (const Model& member : models.members()) {
    next.push_back(members.emplace_back(member.structure()).start());
  }
  detail::sequence_set tuples;
  graph_draft draft{.initial = {{tuples.intern(next).first}}};
  std::vector<event_id> events;
  for (state_id state = 0; state < tuples.size(); ++state) {
    if (auto halt =
            detail::construction_halt(options, "building the vote's automaton", state,
                                      tuples.size(), 10 * draft.edges.size() * members.size())) {
      return *halt;
    }
    const std::vector<state_id> here(tuples[state].begin(), tuples[state].end());
    if (models.rule().carries([&](std::size_t i) { return members[i].is_accepting(here[i]); })) {
      draft.accepting.push_back({state});
    }
    events.clear();
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (const auto& step : members[i].moves(here[i])) {
        events.push_back(step.event);
      }
    }
    detail::make_set(events);
    for (const event_id event : events) {
      for (std::size_t i = 0; i < members.size(); ++i) {
        next[i] = members[i].next(here[i], event);
      }
      if (models.rule().carries([&](std::size_t i) { return next[i] != member_subsets::dead; })) {
        draft.edges.push_back({state, event, tuples.intern(next).first});
      }
    }
  }
  draft.states = tuples.size();
  return detail::to_dfa(models.best_member(),
                        detail::minimal_graph(detail::trim_graph(graph<>(draft)), options));
}

}  // namespace tracefold
