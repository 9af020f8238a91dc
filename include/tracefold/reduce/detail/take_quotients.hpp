#pragma once

#include <variant>

#include <tracefold/automata/detail/automaton_kinds.hpp>
#include <tracefold/automata/detail/quotient_chain.hpp>
#include <tracefold/reduce/detail/past_coarsening.hpp>
#include <tracefold/reduce/reduce_options.hpp>

namespace tracefold::detail {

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

}  // namespace tracefold::detail
