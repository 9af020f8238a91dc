#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <benchmark/benchmark.h>

namespace bench {

struct plain_automaton {
  std::size_t states;
  std::uint32_t start;
  std::vector<std::uint32_t> accepting;
  std::vector<std::array<std::uint32_t, 3>> transitions;  // Source, event and target.
};

/// Times OpenFst's Minimize with allow_nondet, and nothing around it.
void time_openfst_minimize(benchmark::State& state, const plain_automaton& automaton);

}  // namespace bench
