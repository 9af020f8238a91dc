#pragma once

#include <utility>
#include <vector>

#include <tracefold/infer/detail/predictive_mixture.hpp>

namespace tracefold {

/// Learns the model that gives unseen traces the highest probability under a `predictor`.
///
/// It is a mixture of k-Tails models, a merged DFA and automata with hidden states, weighed on
/// held-out traces. As an ensemble, it accepts a trace that any member accepts, and so every trace
/// of the log. Takes a run of `merge_states`, a few passes over the distinct traces, and a bounded
/// search.
template <class Event>
[[nodiscard]] result<ensemble<nfa<Event>>> learn_predictive(const variants<Event>& traces,
                                                            const infer_options& options = {}) {
  if (traces.log.empty()) {
    return detail::fault(errc::no_traces, "there is no trace to build a model of");
  }
  const detail::committee mixture = detail::predictive_mixture(detail::as_ids(traces), options);
  if (options.control.stop.stop_requested()) {
    return detail::cancelled("learning");
  }
  std::vector<nfa<Event>> members;
  members.reserve(mixture.members.size());
  for (const graph<>& member : mixture.members) {
    members.emplace_back(traces.log.events(), member);
  }
  return ensemble<nfa<Event>>(std::move(members), mixture.rule);
}

}  // namespace tracefold
