#include <bit>
#include <cstdint>
#include <map>

#include <benchmark/benchmark.h>
#include <boost/unordered/unordered_flat_map.hpp>

#include "workloads.hpp"

namespace {

constexpr std::size_t log_length = 20'000'000;

/// The arguments are the alphabet's size, the branching and k.
const bench::number_log& log_for(const benchmark::State& state) {
  static std::map<std::pair<std::uint32_t, std::uint32_t>, bench::number_log> logs;
  const std::pair shape(static_cast<std::uint32_t>(state.range(0)),
                        static_cast<std::uint32_t>(state.range(1)));
  if (!logs.contains(shape)) {
    logs[shape] = bench::walk_log(log_length, shape.first, shape.second);
  }
  return logs[shape];
}

template <class Run>
void time_on_log(benchmark::State& state, Run run) {
  const bench::number_log& log = log_for(state);
  const auto k = static_cast<std::size_t>(state.range(2));
  while (state.KeepRunning()) {
    auto made = run(log, k);
    benchmark::DoNotOptimize(made);
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(log.event_count()));
}

void bare_loop(benchmark::State& state) {
  time_on_log(state, [](const bench::number_log& log, std::size_t k) {
    const auto bits = static_cast<std::size_t>(std::bit_width(log.events().size()));
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - bits * (k + 1));
    boost::unordered_flat_map<std::uint64_t, std::uint64_t> counts;
    for (std::size_t i = 0; i < log.size(); ++i) {
      std::uint64_t window = 0;
      for (const std::uint32_t id : log.ids(i)) {
        window = (window << bits | (id + 1)) & mask;
        ++counts[window];
      }
    }
    return counts;
  });
}

void tail_table(benchmark::State& state) {
  time_on_log(state, [](const bench::number_log& log, std::size_t k) {
    return tracefold::make_tail_table(log, tracefold::horizons<std::uint32_t>(k));
  });
}

void k_tails(benchmark::State& state) {
  time_on_log(state, [](const bench::number_log& log, std::size_t k) {
    return tracefold::k_tails(log, k);
  });
}

/// k = 2, and a tenth of the events at the higher k.
void mk_tails(benchmark::State& state) {
  time_on_log(state, [](const bench::number_log& log, std::size_t k) {
    const auto sensitive = [](std::uint32_t event) { return event % 10 == 5; };
    return tracefold::mk_tails(log, tracefold::horizons<std::uint32_t>(2).with_if(k, sensitive));
  });
}

template <int... Ks>
void shapes(benchmark::internal::Benchmark* runs) {
  runs->ArgNames({"names", "branching", "k"})->Unit(benchmark::kMillisecond);
  for (const auto& [names, branching] : {std::pair{20, 3}, {50, 6}, {100, 20}}) {
    (runs->Args({names, branching, Ks}), ...);
  }
}

BENCHMARK(bare_loop)->Apply(shapes<2, 5, 8>);
BENCHMARK(tail_table)->Apply(shapes<2, 5, 8>);
BENCHMARK(k_tails)->Apply(shapes<2, 5>);
BENCHMARK(mk_tails)->Apply(shapes<3, 4, 5>);

}  // namespace
