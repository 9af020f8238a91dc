#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/reduce/past_equivalence.hpp>
#include <tracefold/reduce/quotient_chain.hpp>
#include <tracefold/reduce/smallest.hpp>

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

namespace detail {

/// On a k-Tails model, Algorithm 3 is coarsest and a right-invariant pass merges nothing (Busany,
/// Maoz and Yulazari, 2019).
template <class Automaton>
bool is_known_k_tails([[maybe_unused]] const Automaton& model) {
  if constexpr (native_automaton<Automaton> && requires { model.has_one_k(); }) {
    return model.has_one_k();
  } else {
    return false;
  }
}

inline void take_quotients(quotient_chain& chain, bool is_k_tails, const reduce_options& options) {
  if (options.level == reduction::none) {
    return;
  }
  if (is_k_tails) {
    chain.apply(past_coarsening(chain.current()).run(options.control));
  } else if (options.level == reduction::past) {
    chain.apply(left_invariant_labels(chain.current(), options.control));
  } else {
    chain.alternate(options.control);
  }
}

}  // namespace detail

/// A smaller automaton of the same language, with counts added up. Each pass takes O(m log n).
/// Where `best` picks the minimal DFA, the counts are lost.
/// A cancelled run returns what the finished passes reached.
template <automaton Automaton>
[[nodiscard]] reduce_result<nfa_t<Automaton>> reduce(const Automaton& model,
                                                     const reduce_options& options = {}) {
  const auto& source = as_nfa(model);
  const auto& original = detail::as_plain(source.structure());
  detail::quotient_chain chain(original);
  detail::take_quotients(chain, detail::is_known_k_tails(model), options);
  if (options.level == reduction::best) {
    graph<> smallest = detail::smallest_equivalent(original, chain.current(), options.control);
    if (const bool stopped = options.control.stop.stop_requested();
        stopped || smallest.size() < chain.current().size()) {
      return {source.rebuilt(std::move(smallest)), std::nullopt,
              stopped ? stop_reason::cancelled : stop_reason::finished};
    }
  }
  auto blocks = detail::partition_of(source, chain.labels());
  const stop_reason stopped = blocks.stopped();
  return {source.rebuilt(std::move(chain).take()), std::move(blocks), stopped};
}

}  // namespace tracefold
