#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tracefold/analysis/monitor.hpp>
#include <tracefold/ensemble/detail/likelihood_search.hpp>
#include <tracefold/infer/detail/id_variants.hpp>
#include <tracefold/infer/model_choice.hpp>
#include <tracefold/reduce/reduce.hpp>
#include <tracefold/stats/predictor.hpp>

namespace tracefold::detail {

template <class Event>
horizons<Event> horizons_of(const model_settings<Event>& settings) {
  const horizons<Event> plain(settings.k);
  return settings.raised.empty() ? plain : plain.with(settings.k + 1, settings.raised);
}

/// A model over the ids of a log, and how it was made.
struct candidate {
  model_settings<event_id> settings;
  graph<> model{};
  candidate_figures figures{};
};

/// The model of `method::bayes`, with its counts.
template <class = void>
graph<> merged_model(const id_variants& traces, const infer_options& options) {
  const prefix_tree tree(traces);
  return graph<>(
      with_counts(tree, quick_likelihood_search(tree, heaviest_blue{},
                                                {0, options.seed, 1, {options.control.stop}})));
}

template <class = void>
graph<> tails_model(const tail_table<event_id>& table, const model_settings<event_id>& settings,
                    reduction level = reduction::both) {
  return by_values(reduce(table.model_for(horizons_of(settings)), {level}).model);
}

template <class = void>
graph<> fitted_model(const id_variants& traces, const model_settings<event_id>& settings,
                     const infer_options& options) {
  return settings.merges ? merged_model(traces, options)
                         : tails_model(counted_tails(traces, horizons_of(settings).max_k()),
                                       settings, options.level);
}

/// The few busiest events around which `table`, with a k of 2 or more, has seen nothing just once.
/// More context there makes a model stricter without making it reject normal traces.
template <class = void>
std::vector<event_id> settled_events(const tail_table<event_id>& table) {
  constexpr std::size_t most = 3;
  const auto model = table.model_for(horizons<event_id>(2));
  std::vector<count_type> uses(table.events().size());
  std::vector<bool> is_unsettled(uses.size());
  for (const auto step : model.transitions()) {
    uses[step.event] += step.count;
    is_unsettled[step.event] = is_unsettled[step.event] || step.count == 1;
    for (const event_id ahead : model.window(step.target)) {
      is_unsettled[ahead] = is_unsettled[ahead] || step.count == 1;
    }
  }
  std::vector<event_id> settled(model.events().begin(), model.events().end());
  std::erase_if(settled, [&](event_id id) { return is_unsettled[id]; });
  sort_falling(settled, [&](event_id id) { return uses[id]; });
  settled.resize(settled.size() == model.events().size() ? 0 : std::min(settled.size(), most));
  return settled;
}

/// The mk-Tails candidates of `table`. One that is too large to read is left out, unless its k
/// is 1.
template <class = void>
std::vector<candidate> tails_candidates(const tail_table<event_id>& table) {
  constexpr std::size_t most_tails = 20'000;
  std::vector<candidate> found(1);
  found[0].model = tails_model(table, found[0].settings);
  for (std::size_t k = 2; k <= table.policy().default_k(); ++k) {
    const auto model = table.model_for(horizons<event_id>(k));
    if (model.transition_count() > most_tails) {
      break;
    }
    found.emplace_back().model = by_values(reduce(model).model);
    found.back().settings.k = k;
  }
  if (const model_settings<event_id> mixed{.raised = found.size() > 1 ? settled_events(table)
                                                                      : std::vector<event_id>()};
      !mixed.raised.empty()) {
    found.push_back({mixed, tails_model(table, mixed)});
  }
  return found;
}

/// The log probability of each trace of `traces`.
template <class = void>
std::vector<double> log_probabilities(const graph<>& model, const id_variants& traces) {
  predictor chances(over_ids(traces, model));
  std::vector<double> found(traces.log.size());
  for (std::size_t trace = 0; trace < found.size(); ++trace) {
    for (const event_id id : traces.log.ids(trace)) {
      found[trace] -= chances.push_id(id);
    }
    found[trace] -= chances.finish();
  }
  return found;
}

template <class = void>
candidate_figures figures_on(const graph<>& model, const id_variants& unseen) {
  candidate_figures figures{.transitions = model.transition_count()};
  monitor watcher(over_ids(unseen, model));
  const std::vector<double> logs = log_probabilities(model, unseen);
  const auto total = static_cast<double>(unseen.total());
  for (std::size_t trace = 0; trace < logs.size(); ++trace) {
    const double share = static_cast<double>(unseen.counts[trace]) / total;
    figures.surprise -= share * logs[trace];
    figures.rejected += watcher.check(unseen.log.ids(trace)).accepted() ? 0 : share;
  }
  return figures;
}

/// The share of a model's traces that take a transition or end of their own, at most. After Good
/// and Turing, it rejects about that share of unseen traces.
inline double lone_share(const graph<>& model) {
  const auto lone = std::ranges::count(model.arcs(), 1U, &graph<>::arc::count) +
                    std::ranges::count(model.accepting(), 1U, &endpoint::count);
  return std::min(1.0,
                  static_cast<double>(lone) / static_cast<double>(total_count(model.initial())));
}

}  // namespace tracefold::detail
