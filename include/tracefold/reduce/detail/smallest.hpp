#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

#include <tracefold/automata/detail/minimal_graph.hpp>
#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/reduce/detail/simulation.hpp>

namespace tracefold::detail {

/// A trimmed graph with its reverse. Most steps read one and rewrite the other.
struct two_way_graph {
  explicit two_way_graph(graph<> structure)
      : forwards(std::move(structure)), backwards(reverse_graph(forwards)) {}

  void turn() { std::swap(forwards, backwards); }

  /// If so, two transitions with one source and event never lead on to the same trace, so neither
  /// simulates the other.
  [[nodiscard]] bool is_deterministic_one_way() const {
    return forwards.is_deterministic() || backwards.is_deterministic();
  }

  void merge_equal_futures(const run_control& control) {
    auto labels = left_invariant_labels(backwards, control).of_state;
    if (number_blocks(labels) != forwards.state_count()) {
      *this = two_way_graph(quotient_graph(forwards, labels));
    }
  }

  graph<> forwards;
  graph<> backwards;
};

/// Reduces by simulation on one side and then on the other, until neither helps.
inline graph<> simulate_both_ways(two_way_graph current, bool backwards_first,
                                  const run_control& control) {
  const std::uint64_t work_limit = 20'000'000 + 200 * current.forwards.transition_count();
  bool is_reversed = false;
  for (int idle_passes = 0; idle_passes < 2 && !control.stop.stop_requested();) {
    if (backwards_first || idle_passes != 0) {
      current.turn();
      is_reversed = !is_reversed;
    }
    const std::size_t before = current.forwards.size();
    current.merge_equal_futures(control);
    if (const auto pruned = current.is_deterministic_one_way()
                                ? std::nullopt
                                : prune_simulated(current.forwards, work_limit, control)) {
      current = two_way_graph(trim_graph(*pruned));
      current.merge_equal_futures(control);
    }
    idle_passes = current.forwards.size() < before ? 1 : idle_passes + 1;
  }
  return std::move(is_reversed ? current.backwards : current.forwards);
}

/// The smallest of `reduced`, simulation from either side first, and the minimal DFA.
/// `reduced` is the alternating quotient of `original`.
inline graph<> smallest_equivalent(const graph<>& original, graph<> reduced,
                                   const run_control& control) {
  const auto offer = [&](graph<> candidate) {
    if (candidate.size() < reduced.size()) {
      reduced = std::move(candidate);
    }
  };
  const two_way_graph trimmed(trim_graph(original));
  const bool was_trim = trimmed.forwards.size() == original.size();
  if (!was_trim || !trimmed.is_deterministic_one_way()) {
    offer(simulate_both_ways(trimmed, true, control));
    offer(simulate_both_ways(trimmed, false, control));
  }
  // The quotient of a DFA is the minimal one already.
  if (trimmed.forwards.is_deterministic()) {
    return reduced;
  }
  auto minimal = minimal_graph(was_trim ? reduced : trim_graph(reduced),
                               {1000 + 2 * std::size_t{reduced.state_count()}, control});
  if (minimal) {
    offer(std::move(*minimal));
  }
  return reduced;
}

}  // namespace tracefold::detail
