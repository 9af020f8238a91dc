#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/partition.hpp>
#include <tracefold/automata/quotient.hpp>
#include <tracefold/automata/refinement.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/reduce/smallest.hpp>

namespace tracefold {

/// How hard `reduce` works. Every level keeps the language.
enum class reduction : std::uint8_t {
  none,  ///< The automaton as it is.
  past,  ///< The coarsest left-invariant quotient.
  both,  ///< Left, then right, repeated until neither merges anything.
  best,  ///< The smallest of `both`, simulation and the minimal DFA, each under a work limit.
};

struct reduce_options {
  reduction level = reduction::both;
  run_control control{};
};

template <class Nfa>
struct reduce_result {
  Nfa model;
  /// State b of `model` is block b of the original's states. Absent if `best` found no quotient.
  std::optional<partition<typename Nfa::index, typename Nfa::allocator_type>> blocks;
  stop_reason stopped = stop_reason::finished;
};

namespace detail {

/// Takes quotients in turn, and remembers where each original state went.
class quotient_chain {
 public:
  explicit quotient_chain(const graph_draft& draft)
      : current_(draft), labels_{identity_labels(draft.states)} {}

  [[nodiscard]] const graph<>& current() const { return current_; }
  [[nodiscard]] const block_labels& labels() const { return labels_; }

  /// Applies a partition of the current states, and tells whether it merged any.
  bool apply(const block_labels& step) {
    labels_.stopped = step.stopped;
    const partition<> blocks(step.of_state);
    if (blocks.block_count() == current_.state_count()) {
      return false;
    }
    current_ = graph<>(quotient_draft(current_, blocks));
    for (state_id& label : labels_.of_state) {
      label = blocks.block_of(label);
    }
    return true;
  }

  void reduce(reduction level, const run_control& control) {
    if (level == reduction::none) {
      return;
    }
    apply(left_invariant_labels(current_, control));
    // A pass leaves nothing for a second one on its own side, so one idle pass ends the loop.
    while (level != reduction::past && labels_.stopped == stop_reason::finished &&
           apply(right_invariant_labels(current_, control)) &&
           apply(left_invariant_labels(current_, control))) {
    }
  }

 private:
  graph<> current_;
  block_labels labels_;
};

}  // namespace detail

/// A smaller automaton of the same language, with counts added up. Each pass takes O(m log n).
/// Where `best` picks the minimal DFA, the counts are lost.
/// A cancelled run returns what the finished passes reached.
template <automaton Automaton>
[[nodiscard]] reduce_result<nfa_t<Automaton>> reduce(const Automaton& model,
                                                     const reduce_options& options = {}) {
  const auto& source = as_nfa(model);
  detail::quotient_chain chain(source.structure().draft());
  chain.reduce(options.level, options.control);
  if (options.level == reduction::best) {
    const auto smallest = detail::smallest_equivalent(graph<>(source.structure().draft()),
                                                      chain.current(), options.control);
    if (const bool stopped = options.control.stop.stop_requested();
        stopped || smallest.size() < chain.current().size()) {
      return {source.rebuilt(smallest.draft()), std::nullopt,
              stopped ? stop_reason::cancelled : stop_reason::finished};
    }
  }
  return {source.rebuilt(chain.current().draft()), detail::partition_of(source, chain.labels()),
          chain.labels().stopped};
}

}  // namespace tracefold
