#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/ensemble/detail/committee.hpp>
#include <tracefold/infer/detail/candidates.hpp>
#include <tracefold/infer/detail/hidden_machine.hpp>
#include <tracefold/merge/bayes.hpp>

namespace tracefold::detail {

/// Trains on traces that are drawn at random, in small batches, until the work is spent.
inline void train_on_draws(hidden_machine& machine, const id_variants& traces, std::uint64_t seed,
                           const stop_signal& stop) {
  // Work is counted in products of two numbers, of which a core does some billions a second.
  constexpr double work_per_event = 3e4;
  constexpr double most_work = 1e9;
  constexpr double first_batch = 60;
  constexpr double batch_growth = 1.018;
  constexpr float kept_counts = 0.3F;
  const double budget =
      std::min(most_work,
               work_per_event * static_cast<double>(traces.log.event_count() + traces.log.size()));
  std::vector<count_type> up_to(traces.counts.size());
  std::partial_sum(traces.counts.begin(), traces.counts.end(), up_to.begin());
  random_stream random(seed);
  // Early batches are small, to move fast, and later ones large, to settle.
  double batch = first_batch;
  for (double work = 0; work < budget && !stop.stop_requested(); batch *= batch_growth) {
    for (std::size_t drawn = 0; drawn < static_cast<std::size_t>(batch) && work < budget; ++drawn) {
      const auto trace =
          std::ranges::upper_bound(up_to, random.below(up_to.back())) - up_to.begin();
      work +=
          static_cast<double>(machine.observe(traces.log.ids(static_cast<std::size_t>(trace)), 1));
    }
    machine.learn(kept_counts);
  }
}

/// Gives `machine` the counts of one pass over all `traces`, and returns it as an automaton.
inline graph<> refit(hidden_machine& machine, const id_variants& traces, std::uint64_t seed) {
  for (std::size_t trace = 0; trace < traces.log.size(); ++trace) {
    machine.observe(traces.log.ids(trace), static_cast<float>(traces.counts[trace]));
  }
  machine.learn(0);
  return machine.rounded(traces.total(), seed);
}

template <class = void>
graph<> merged_by_frequency(const id_variants& traces, const stop_signal& stop) {
  const prefix_tree tree(traces);
  constexpr best_score selection{.heaviest_first = true, .reds = 256};
  return graph<>(
      with_counts(tree, merge_tree(tree, bayes_evidence(1, 0, true), selection, 1, {stop}).model));
}

/// The weights of a mixture that make some traces likeliest. `logs` is by member and trace.
inline std::vector<double> mixture_weights(const std::vector<std::vector<double>>& logs,
                                           std::span<const count_type> counts) {
  constexpr int rounds = 50;
  std::vector<double> weights(logs.size(), 1);
  std::vector<double> own(logs.size());
  const auto total =
      static_cast<double>(std::accumulate(counts.begin(), counts.end(), count_type{0}));
  for (int round = 0; round < rounds; ++round) {
    std::vector<double> shares(logs.size());
    for (std::size_t trace = 0; trace < counts.size(); ++trace) {
      const double highest = (*std::ranges::max_element(
          logs, {}, [trace](const auto& member) { return member[trace]; }))[trace];
      for (std::size_t i = 0; i < logs.size(); ++i) {
        own[i] = weights[i] * std::exp(logs[i][trace] - highest);
      }
      const double sum = std::accumulate(own.begin(), own.end(), 0.0);
      for (std::size_t i = 0; i < logs.size(); ++i) {
        shares[i] += own[i] / sum * static_cast<double>(counts[trace]) / total;
      }
    }
    weights = shares;
  }
  return weights;
}

/// Fits candidates on nine tenths of `traces`, weighs them on the rest, and fits those that earn a
/// weight again on all.
template <class = void>
committee predictive_mixture(const id_variants& traces, const infer_options& options) {
  constexpr count_type parts = 10;
  const stop_signal& stop = options.control.stop;
  if (traces.total() < parts) {
    return {{fitted_model(traces, {}, options)}};
  }
  const split_variants split = hold_out(traces, parts, options.seed);
  const std::size_t events = std::max<std::size_t>(traces.log.events().size(), 1);
  // Each candidate is called with the training traces, and then perhaps with all.
  std::vector<std::function<graph<>(const id_variants&)>> candidates = {
      [&](const id_variants& given) { return fitted_model(given, {.k = 1}, options); },
      [&](const id_variants& given) { return merged_by_frequency(given, stop); }};
  constexpr std::size_t most_events_for_more = 128;
  if (events <= most_events_for_more) {
    candidates.emplace_back(
        [&](const id_variants& given) { return fitted_model(given, {.k = 2}, options); });
    constexpr std::size_t states = 8 * hidden_machine::lanes;
    for (int attempt = 0; attempt < 2; ++attempt) {
      const std::uint64_t seed = derive_seed(options.seed, candidates.size());
      candidates.emplace_back([&, seed, machine = hidden_machine(states, events, seed)](
                                  const id_variants& given) mutable {
        if (&given != &traces) {
          train_on_draws(machine, given, seed, stop);
        }
        return refit(machine, given, seed);
      });
    }
  }
  std::vector<std::vector<double>> logs(candidates.size());
  (void)options.control.proceed({"fitting models", 0, 2});
  parallel_for(candidates.size(), options.threads, [&](std::size_t from_last) {
    const std::size_t i = candidates.size() - 1 - from_last;
    const graph<> model = candidates[i](split.training);
    logs[i] = model.state_count() == 0 ? std::vector(split.held_out.log.size(), veto)
                                       : log_probabilities(model, split.held_out);
  });
  std::vector<double> weights = mixture_weights(logs, split.held_out.counts);
  // The merged model always stays, so that some member accepts each trace of the log.
  constexpr double least_weight = 1.0 / 64;
  weights[1] = std::max(weights[1], least_weight);
  std::vector<graph<>> models(candidates.size());
  (void)options.control.proceed({"fitting models", 1, 2});
  parallel_for(candidates.size(), options.threads, [&](std::size_t i) {
    models[i] = weights[i] >= least_weight ? candidates[i](traces) : graph<>();
  });
  committee mixture{{}, {{}, 0}};
  for (std::size_t i = 0; i < models.size(); ++i) {
    if (models[i].state_count() != 0) {
      mixture.rule.best = i == 1 ? mixture.members.size() : mixture.rule.best;
      mixture.members.push_back(std::move(models[i]));
      mixture.rule.weights.push_back(std::round(weights[i] * 1024));
    }
  }
  return mixture;
}

}  // namespace tracefold::detail
