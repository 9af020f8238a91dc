#pragma once

#include <optional>
#include <utility>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/automata/detail/quotient_chain.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/reduce/detail/smallest.hpp>
#include <tracefold/reduce/detail/take_quotients.hpp>
#include <tracefold/reduce/past_equivalence.hpp>

namespace tracefold {

/// A smaller automaton of the same language, with counts added up. Each pass takes O(m log n).
/// Where `best` picks the minimal DFA, the counts are lost.
/// A cancelled run returns what the finished passes reached.
template <automaton Automaton>
[[nodiscard]] reduce_result<nfa_t<Automaton>> reduce(const Automaton& model,
                                                     const reduce_options& options = {}) {
  const auto& source = as_nfa(model);
  const auto& original = detail::as_plain(source.structure());
  detail::quotient_chain chain(original);
  detail::take_quotients(chain, reduction_hints<Automaton>::is_k_tails(model), options);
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
