#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/automata/dfa.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/detail/parallel_for.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/ensemble/ensemble.hpp>
#include <tracefold/ensemble/ensemble_options.hpp>
#include <tracefold/merge/detail/merge_tree.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

/// An ensemble over a prefix tree's ids.
struct committee {
  std::vector<graph<>> members;
  voting_rule rule{};
  stop_reason stopped = stop_reason::finished;
  merge_statistics statistics{};
};

/// Makes member i with `train(i, control)`, in parallel. A cancelled run keeps the members that
/// were finished, or else one that is merely consistent.
template <class Train>
committee train_members(std::size_t count, const merge_options& options, Train train) {
  require(count >= 1, "an ensemble needs a member");
  std::vector<std::optional<merge_result<graph<>>>> made(count);
  std::mutex reporting;
  std::size_t done = 0;
  parallel_for(count, options.threads, [&](std::size_t i) {
    if (i == 0 || !options.control.stop.stop_requested()) {
      made[i] = train(i, run_control{options.control.stop});
      const std::lock_guard one_at_a_time(reporting);
      (void)options.control.proceed({"training members", ++done, count});
    }
  });
  committee trained{{}, {{}}};
  std::vector<double> evidence;
  for (auto& member : made) {
    if (!member || member->stopped == stop_reason::cancelled) {
      trained.stopped = stop_reason::cancelled;
      continue;
    }
    evidence.push_back(member->statistics.evidence);
    trained.members.push_back(std::move(member->model));
  }
  if (trained.members.empty()) {
    trained.members.push_back(std::move(made[0]->model));
  }
  trained.rule = equal_votes(trained.members, evidence);
  return trained;
}

template <class Event, class Index, class Allocator>
ensemble_result<dfa<Event, Index, Allocator>> ensemble_of(
    const sample<Event, Index, Allocator>& traces, const prefix_tree& tree,
    const committee& trained) {
  std::vector<dfa<Event, Index, Allocator>> members;
  members.reserve(trained.members.size());
  for (const graph<>& member : trained.members) {
    members.push_back(dfa_of(traces, tree, member));
  }
  return {{std::move(members), trained.rule}, trained.stopped};
}

}  // namespace tracefold::detail
