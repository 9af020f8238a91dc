#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <tracefold/core/concepts.hpp>
#include <tracefold/core/ids.hpp>

namespace tracefold {

/// What a `rule` says. Those of order are about its two events, a and b.
enum class rule_kind : std::uint8_t {
  always_followed_by,  ///< Each a has a b somewhere after it.
  never_followed_by,   ///< No a has a b anywhere after it.
  always_preceded_by,  ///< Each a has a b somewhere before it.
  equation,            ///< The counts of its events, times their factors, add up to the constant.
};

/// Something that holds in every trace of a log.
template <class Event>
struct rule {
  rule_kind kind;
  std::vector<Event> events;
  /// The traces that could have broken it: those with a, or with any event of an equation. For an
  /// equation with a constant, all traces.
  count_type support = 0;
  std::vector<std::int64_t> factors{};  ///< For an equation, by event.
  std::int64_t constant = 0;

  friend bool operator==(const rule&, const rule&) = default;
};

/// Rules are about at most this many events, which are those that most traces hold.
inline constexpr std::size_t max_rule_events = 256;

/// `rules` with `projection(event)` in place of each event. Linear.
template <class Event, std::invocable<const Event&> Projection>
[[nodiscard]] auto map_rules(const std::vector<rule<Event>>& rules, Projection projection) {
  std::vector<rule<owned_event_t<std::invoke_result_t<Projection&, const Event&>>>> mapped;
  mapped.reserve(rules.size());
  for (const rule<Event>& one : rules) {
    mapped.push_back({one.kind, {}, one.support, one.factors, one.constant});
    for (const Event& value : one.events) {
      mapped.back().events.emplace_back(std::invoke(projection, value));
    }
  }
  return mapped;
}

}  // namespace tracefold
