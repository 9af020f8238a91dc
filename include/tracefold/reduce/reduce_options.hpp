#pragma once

#include <cstdint>
#include <optional>

#include <tracefold/automata/partition.hpp>
#include <tracefold/core/control.hpp>

namespace tracefold {

/// How hard `reduce` works. Every level keeps the language.
enum class reduction : std::uint8_t {
  none,  ///< The automaton as it is.
  past,  ///< The coarsest left-invariant quotient.
  both,  ///< Left, then right, repeated until neither merges anything.
  best,  ///< The smallest of `both`, simulation and the minimal DFA, each under a work limit.
};

/// For `reduce`.
struct reduce_options {
  reduction level = reduction::both;
  run_control control{};
};

/// A reduced automaton, and how it was made of the original.
template <class Nfa>
struct reduce_result {
  Nfa model;
  /// State b of `model` is block b of the original's states. Absent if `best` was cancelled, or
  /// found something smaller than a quotient.
  std::optional<partition<typename Nfa::index, typename Nfa::allocator_type>> blocks;
  stop_reason stopped = stop_reason::finished;
};

/// What a type of automaton can promise about itself, so that `reduce` may take a faster way.
template <class Automaton>
struct reduction_hints {
  /// Whether `model` is a k-Tails model. `past_equivalence` is then already the coarsest reduction,
  /// and a right-invariant pass would merge nothing (Busany, Maoz and Yulazari, 2019).
  static bool is_k_tails(const Automaton& /*model*/) { return false; }
};

}  // namespace tracefold
