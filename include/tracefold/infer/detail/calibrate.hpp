#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include <tracefold/infer/detail/id_variants.hpp>
#include <tracefold/stats/oddness.hpp>

namespace tracefold::detail {

/// Percentiles of scores, each of which stands for some traces.
inline std::vector<double> percentiles_of(std::vector<std::pair<double, count_type>> scores) {
  std::ranges::sort(scores, std::greater{});
  count_type total = 0;
  for (const auto& [score, count] : scores) {
    total += count;
  }
  std::vector<double> percentiles;
  count_type reached = 0;
  for (const auto& [score, count] : scores) {
    for (reached += count; (percentiles.size() + 1) * total <= 100 * reached;) {
      percentiles.push_back(std::ceil(score * 1000) / 1000);
    }
  }
  return percentiles;
}

/// Where the scores of `unseen` lie, under a model and rules from other traces.
template <class = void>
held_out_scores calibrate(const graph<>& model, log_profile<event_id> profile,
                          const id_variants& unseen) {
  const auto scores_now = [&] {
    oddness_scorer scorer(over_ids(unseen, model), profile);
    std::vector<oddness> found;
    found.reserve(unseen.log.size());
    for (std::size_t trace = 0; trace < unseen.log.size(); ++trace) {
      found.push_back(scorer.score_ids(unseen.log.ids(trace)));
    }
    return found;
  };
  const auto in_thousandths = [](double value) { return std::ceil(value * 1000) / 1000; };
  count_type breaking = 0;
  std::vector<oddness> found = scores_now();
  for (std::size_t trace = 0; trace < found.size(); ++trace) {
    breaking += found[trace].is_exception ? unseen.counts[trace] : 0;
  }
  held_out_scores& normal = profile.normal;
  normal.rule_surprise = in_thousandths(
      std::log(static_cast<double>(unseen.total() + 1) / static_cast<double>(breaking + 1)));
  found = scores_now();
  // A few traces that break rules or have new events may be faults. More of them are normal for
  // this log.
  constexpr count_type few = 4;
  constexpr double margin = 2.5;
  std::vector<std::size_t> order(found.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  sort_falling(order, [&](std::size_t trace) { return found[trace].score; });
  std::vector<std::pair<double, count_type>> scores;
  count_type passed = 0;
  for (const std::size_t trace : order) {
    const oddness& one = found[trace];
    passed += scores.emplace_back(one.score, unseen.counts[trace]).second;
    if (passed > few || !one.is_exception) {
      normal.usual_limit = std::max(normal.usual_limit, in_thousandths(one.score + margin));
    }
  }
  normal.percentiles = percentiles_of(std::move(scores));
  return normal;
}

}  // namespace tracefold::detail
