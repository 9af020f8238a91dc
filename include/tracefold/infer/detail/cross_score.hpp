#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

#include <tracefold/infer/infer_model.hpp>

namespace tracefold::detail {

/// Scores, and the rules that they refer to.
struct cross_scores {
  std::vector<oddness> traces;
  std::vector<rule<event_id>> rules;
};

/// Deals the traces into `parts`. Equal ones go to different parts, and so bear witness for each
/// other.
inline std::vector<std::size_t> deal_traces(const timed_log<event_id>& timed, std::size_t parts,
                                            std::uint64_t seed) {
  std::vector<std::size_t> order(timed.log().size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  sort_falling(order, [&](std::size_t trace) {
    const auto waits = timed.waits(trace);
    return std::pair(derive_seed(seed, sequence_hash(timed.log().ids(trace))),
                     std::accumulate(waits.begin(), waits.end(), 0.0));
  });
  std::vector<std::size_t> part_of(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    part_of[order[i]] = i % parts;
  }
  return part_of;
}

/// The digest of the traces for which `is_chosen(i)` holds.
template <class IsChosen>
log_digest<event_id> digest_of(const timed_log<event_id>& timed, IsChosen is_chosen) {
  log_digest<event_id> digest;
  for (const event_id id : timed.log().events()) {
    digest.intern(id);
  }
  for (std::size_t trace = 0; trace < timed.log().size(); ++trace) {
    if (is_chosen(trace)) {
      digest.push_ids(timed.log().flat_ids(trace, trace + 1));
      digest.add_waits(timed.log().ids(trace), timed.waits(trace));
    }
  }
  return digest;
}

/// Scores each trace of `timed`, whose events are their own ids, by the parts that it is not in.
template <class = void>
cross_scores cross_score(const timed_log<event_id>& timed, const infer_options& options) {
  const std::size_t parts = std::min<std::size_t>(10, timed.log().size());
  const std::vector<std::size_t> part_of = deal_traces(timed, parts, options.seed);
  const auto inferred = infer_model(digest_of(timed, [](std::size_t) { return true; }), options);
  const model_settings<event_id> settings =
      inferred ? inferred->choice.settings : model_settings<event_id>{};
  cross_scores found{std::vector<oddness>(part_of.size()), {}};
  std::vector<std::vector<rule<event_id>>> rules(parts);
  std::mutex reporting;
  std::size_t done = 0;
  parallel_for(inferred ? parts : 0, options.threads, [&](std::size_t part) {
    const auto others = digest_of(timed, [&](std::size_t trace) { return part_of[trace] != part; });
    const id_variants traces = others.traces();
    const graph<> model = traces.is_whole ? fitted_model(traces, settings, options)
                                          : tails_model(others.tails(), settings);
    rules[part] = mine_rules(traces);
    oddness_scorer scorer(
        over_ids(traces, model),
        log_profile<event_id>{rules[part], others.steps(), inferred->profile.normal});
    for (std::size_t trace = 0; trace < part_of.size(); ++trace) {
      if (part_of[trace] == part) {
        found.traces[trace] = scorer.score_ids(timed.log().ids(trace), timed.waits(trace));
      }
    }
    const std::lock_guard one_at_a_time(reporting);
    (void)options.control.proceed({"ranking", ++done, parts});
  });
  for (std::size_t trace = 0; trace < part_of.size(); ++trace) {
    if (oddness& one = found.traces[trace]; one.cause == oddity::broken_rule) {
      found.rules.push_back(rules[part_of[trace]][std::exchange(one.rule, found.rules.size())]);
    }
  }
  return found;
}

}  // namespace tracefold::detail
