#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <tracefold/automata/compare.hpp>
#include <tracefold/automata/minimize.hpp>
#include <tracefold/automata/unite.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold {

/// For `diff`.
struct diff_options {
  /// The most traces to list each way.
  std::size_t witnesses = 5;
  construction_options limits{};
};

/// Traces that only one of two models accepts, in rising length. Each list starts with a shortest.
/// At each point where only one model can go on with some event, one trace is listed for all that
/// take that step.
template <class Event>
struct difference {
  std::vector<std::vector<Event>> only_in_first;
  std::vector<std::vector<Event>> only_in_second;

  [[nodiscard]] bool equivalent() const { return only_in_first.empty() && only_in_second.empty(); }
};

/// Compares two languages, whose alphabets may differ, or gives an error at the limit. A model and
/// its invariant reduction take O(m log n); other pairs are searched with antichains.
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] result<difference<event_t<First>>> diff(const First& first, const Second& second,
                                                      const diff_options& options = {}) {
  detail::require(options.witnesses >= 1, "a difference needs at least one witness");
  const detail::aligned_pair<event_t<First>> both(as_nfa(first), as_nfa(second));
  const std::array sides = {detail::reduced_graph(both.first, options.limits.control),
                            detail::reduced_graph(both.second, options.limits.control)};
  difference<event_t<First>> found;
  if (detail::are_isomorphic(sides[0], sides[1], options.limits.control)) {
    return found;
  }
  for (const std::size_t side : {0U, 1U}) {
    const auto traces = detail::difference_search(sides[side], sides[1 - side])
                            .run(options.witnesses, options.limits);
    if (!traces) {
      return traces.error();
    }
    for (const auto& ids : *traces) {
      (side == 0 ? found.only_in_first : found.only_in_second).push_back(both.events.spell(ids));
    }
  }
  return found;
}

/// Which of two models something belongs to.
enum class side : std::uint8_t { neither, first, second, both };

/// A DFA of the traces that either of two models accepts, which records for each state which of the
/// two it belongs to.
template <class Event>
struct overlay {
  nfa<Event> model;
  std::vector<side> can_go_on;  ///< By state: which models can still accept.
  std::vector<side> accepts;    ///< By state: which models accept there.
};

/// The product of the two minimal DFAs, for drawing their differences, or an error at the limit.
/// Exponential at worst.
template <automaton First, automaton Second>
  requires compatible_automata<First, Second>
[[nodiscard]] result<overlay<event_t<First>>> make_overlay(
    const First& first, const Second& second, const construction_options& options = {}) {
  const detail::aligned_pair<event_t<First>> both(as_nfa(first), as_nfa(second));
  const auto one = detail::minimal_graph(detail::trim_graph(both.first), options);
  const auto other = one ? detail::minimal_graph(detail::trim_graph(both.second), options) : one;
  if (!other) {
    return other.error();
  }
  const graph<> joined = detail::union_graph(*one, *other);
  detail::subsets sets(joined);
  auto product = detail::determinize_graph(sets, options);
  if (!product) {
    return product.error();
  }
  overlay<event_t<First>> made{{both.events, std::move(*product)}, {}, {}};
  for (state_id state = 0; state < made.model.state_count(); ++state) {
    unsigned alive = 0;
    unsigned accepting = 0;
    for (const state_id member : sets.members(state + 1)) {
      const unsigned owner = member < one->state_count() ? 1 : 2;
      alive |= owner;
      accepting |= joined.is_accepting(member) ? owner : 0;
    }
    made.can_go_on.push_back(static_cast<side>(alive));
    made.accepts.push_back(static_cast<side>(accepting));
  }
  return made;
}

}  // namespace tracefold
