#pragma once

#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

#include <tracefold/stats/detail/count_equations.hpp>
#include <tracefold/stats/detail/order_rules.hpp>
#include <tracefold/traces/variants.hpp>

namespace tracefold {

/// The rules of order and count that every trace obeys, and that chance does not explain. Equations
/// come first, and then those with most support. A distinct trace takes its length, and the square
/// of its number of distinct events.
template <class Event>
[[nodiscard]] std::vector<rule<Event>> mine_rules(const variants<Event>& traces) {
  const detail::log_outline outline = detail::outline_of(
      traces.log.events().size(), traces.counts, [&](std::size_t i) { return traces.log.ids(i); });
  std::vector<rule<event_id>> found = detail::count_equations(outline);
  std::ranges::move(detail::order_rules(outline), std::back_inserter(found));
  detail::sort_falling(found, [](const rule<event_id>& one) {
    return std::pair(one.kind == rule_kind::equation, one.support);
  });
  return map_rules(found, [&](event_id id) { return traces.log.events()[id]; });
}

/// The same for a log.
template <class Event, class Index, class Allocator>
[[nodiscard]] std::vector<rule<Event>> mine_rules(const trace_log<Event, Index, Allocator>& log) {
  return mine_rules(make_variants(log));
}

}  // namespace tracefold
