#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <tracefold/automata/minimize.hpp>
#include <tracefold/reduce/simulation.hpp>

namespace tracefold::detail {

inline graph<> right_quotient(const graph<>& structure, const run_control& control) {
  return graph<>(
      quotient_draft(structure, partition<>(right_invariant_labels(structure, control).of_state)));
}

/// Reduces by simulation on one side and then on the other, until neither helps.
inline graph<> simulate_both_ways(graph<> current, bool is_reversed, const run_control& control) {
  const std::uint64_t work_limit = 20'000'000 + 200 * current.transition_count();
  for (int idle_passes = 0; idle_passes < 2 && !control.stop.stop_requested();
       is_reversed = !is_reversed) {
    const std::size_t before = current.size();
    current = right_quotient(current, control);
    if (const graph<> pruned(prune_simulated(current, work_limit, control));
        pruned.size() < current.size()) {
      current = right_quotient(graph<>(trim_draft(pruned)), control);
    }
    idle_passes = current.size() < before ? 1 : idle_passes + 1;
    current = reverse_graph(current);
  }
  return is_reversed ? reverse_graph(current) : current;
}

/// The smallest of `reduced`, simulation from either side first, and the minimal DFA.
inline graph<> smallest_equivalent(const graph<>& original, graph<> reduced,
                                   const run_control& control) {
  const auto offer = [&](graph<> candidate) {
    if (candidate.size() < reduced.size()) {
      reduced = std::move(candidate);
    }
  };
  const graph<> trimmed(trim_draft(original));
  offer(simulate_both_ways(reverse_graph(trimmed), true, control));
  offer(simulate_both_ways(trimmed, false, control));
  if (const auto minimal =
          minimize_draft(reduced, {1000 + 2 * std::size_t{reduced.state_count()}, control})) {
    if (const graph<> deterministic(*minimal); deterministic.size() < reduced.size()) {
      offer(simulate_both_ways(reverse_graph(deterministic), true, control));
    }
  }
  return reduced;
}

}  // namespace tracefold::detail
