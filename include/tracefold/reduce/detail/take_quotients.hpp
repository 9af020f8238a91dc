#pragma once

#include <variant>

#include <tracefold/automata/detail/quotient_chain.hpp>
#include <tracefold/reduce/detail/past_coarsening.hpp>
#include <tracefold/reduce/reduce_options.hpp>

namespace tracefold::detail {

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
