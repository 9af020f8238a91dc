#include "openfst.hpp"

#include <fst/minimize.h>
#include <fst/vector-fst.h>

void bench::time_openfst_minimize(benchmark::State& state, const plain_automaton& automaton) {
  fst::StdVectorFst peer;
  while (state.KeepRunning()) {
    state.PauseTiming();
    peer = fst::StdVectorFst();
    peer.AddStates(automaton.states);
    peer.SetStart(static_cast<int>(automaton.start));
    for (const std::uint32_t accepting : automaton.accepting) {
      peer.SetFinal(static_cast<int>(accepting));
    }
    for (const auto& [source, event, target] : automaton.transitions) {
      const int label = static_cast<int>(event) + 1;
      peer.AddArc(static_cast<int>(source),
                  {label, label, fst::StdArc::Weight::One(), static_cast<int>(target)});
    }
    state.ResumeTiming();
    fst::Minimize<fst::StdArc>(&peer, nullptr, fst::kShortestDelta, /*allow_nondet=*/true);
  }
  state.counters["blocks"] = peer.NumStates();
}
