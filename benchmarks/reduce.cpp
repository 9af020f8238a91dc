#include <tracefold/automata/quotient.hpp>
#include <tracefold/reduce/invariant.hpp>
#include <tracefold/reduce/past_equivalence.hpp>

#include "openfst.hpp"
#include "workloads.hpp"

namespace {

void reduction_cases(benchmark::internal::Benchmark* runs) {
  runs->ArgNames({"transitions", "k"})->Unit(benchmark::kMillisecond);
  runs->Args({10'000, 3})->Args({10'000, 8})->Args({100'000, 5})->Args({100'000, 8});
  runs->Args({1'000'000, 6})->Args({1'000'000, 10});
}

tracefold::nfa<std::uint32_t> model_for(benchmark::State& state) {
  auto model = bench::tails_model(static_cast<std::size_t>(state.range(0)),
                                  static_cast<std::size_t>(state.range(1)));
  state.counters["states"] = static_cast<double>(model.state_count());
  return model;
}

template <class Reduce>
void time_reduction(benchmark::State& state, Reduce reduce) {
  const auto model = model_for(state);
  while (state.KeepRunning()) {
    state.counters["blocks"] = static_cast<double>(reduce(model));
  }
}

void past_equivalence(benchmark::State& state) {
  time_reduction(
      state, [](const auto& model) { return tracefold::past_equivalence(model).block_count(); });
}

void past_quotient(benchmark::State& state) {
  time_reduction(state, [](const auto& model) {
    return tracefold::quotient(model, tracefold::past_equivalence(model)).state_count();
  });
}

void left_invariant(benchmark::State& state) {
  time_reduction(state,
                 [](const auto& model) { return tracefold::left_invariant(model).block_count(); });
}

#ifdef TRACEFOLD_HAS_OPENFST
void openfst_minimize(benchmark::State& state) {
  const auto model = model_for(state);
  bench::plain_automaton reversed{
      model.state_count(), model.structure().accepting().front().state, {}, {}};
  for (const auto& start : model.structure().initial()) {
    reversed.accepting.push_back(start.state);
  }
  model.structure().for_each_edge([&](const tracefold::edge& step) {
    reversed.transitions.push_back({step.target, step.event, step.source});
  });
  bench::time_openfst_minimize(state, reversed);
}

BENCHMARK(openfst_minimize)->Apply(reduction_cases);
#endif
BENCHMARK(past_equivalence)->Apply(reduction_cases);
BENCHMARK(past_quotient)->Apply(reduction_cases);
BENCHMARK(left_invariant)->Apply(reduction_cases);

}  // namespace
