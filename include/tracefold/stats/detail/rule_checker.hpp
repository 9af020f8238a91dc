#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/detail/random_stream.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/stats/detail/occurrences.hpp>

namespace tracefold::detail {

/// A rule that a trace breaks, and the event that shows it. That is the trace's length for an
/// equation.
struct broken_rule {
  std::size_t rule;
  std::size_t position;
};

/// Checks a trace against many rules at once. A quick pass over bit sets clears most traces, and
/// only the others are tried rule by rule.
class rule_checker {
 public:
  /// The rules may be about `max_rule_events` of the `events` at most.
  rule_checker(std::vector<rule<event_id>> rules, std::size_t events)
      : rules_(std::move(rules)), places_(events, no_id) {
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      const rule<event_id>& one = rules_[i];
      for (const event_id id : one.events) {
        if (places_[id] == no_id) {
          require(demands_.size() < max_rule_events, "the rules are about too many events");
          places_[id] = static_cast<std::uint32_t>(demands_.size());
          demands_.emplace_back().own.set(places_[id]);
        }
      }
      add_demands(one, derive_seed(0, i));
    }
  }

  /// The broken rule with most support, if any is broken. An id may be `no_id`.
  [[nodiscard]] std::optional<broken_rule> worst_broken(id_span trace) const {
    if (rules_.empty() || obeys_all(trace)) {
      return std::nullopt;
    }
    std::vector<occurrence> seen(demands_.size(), {0, SIZE_MAX, 0, 0});
    for (std::size_t at = 0; at < trace.size(); ++at) {
      if (const std::uint32_t place = place_of(trace[at]); place != no_id) {
        seen[place] = {place, std::min(seen[place].first, at), at, seen[place].count + 1};
      }
    }
    std::optional<broken_rule> worst;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (!worst || rules_[i].support > rules_[worst->rule].support) {
        const auto position = breach(rules_[i], seen, trace.size());
        worst = position ? broken_rule{i, *position} : worst;
      }
    }
    return worst;
  }

  [[nodiscard]] count_type support(std::size_t rule) const { return rules_[rule].support; }

 private:
  using event_bits = std::bitset<max_rule_events>;

  /// What one event asks of the others.
  struct demand {
    event_bits own;
    event_bits before;
    event_bits after;
    event_bits not_before;
    std::uint64_t factor = 0;  // In a random blend of all equations.
  };

  [[nodiscard]] std::uint32_t place_of(event_id id) const {
    return id < places_.size() ? places_[id] : no_id;
  }

  void add_demands(const rule<event_id>& one, std::uint64_t blend) {
    if (one.kind == rule_kind::equation) {
      for (std::size_t i = 0; i < one.events.size(); ++i) {
        demands_[places_[one.events[i]]].factor +=
            blend * static_cast<std::uint64_t>(one.factors[i]);
      }
      constant_ += blend * static_cast<std::uint64_t>(one.constant);
      return;
    }
    demand& a = demands_[places_[one.events[0]]];
    demand& b = demands_[places_[one.events[1]]];
    if (one.kind == rule_kind::never_followed_by) {
      b.not_before |= a.own;
    } else {
      (one.kind == rule_kind::always_followed_by ? a.after : a.before) |= b.own;
    }
  }

  [[nodiscard]] bool obeys_all(id_span trace) const {
    event_bits seen;
    event_bits awaited;
    event_bits faults;
    std::uint64_t sum = 0;
    for (const event_id id : trace) {
      if (const std::uint32_t place = place_of(id); place != no_id) {
        const demand& asked = demands_[place];
        faults |= (seen & asked.not_before) | (~seen & asked.before);
        awaited = (awaited & ~asked.own) | asked.after;
        seen |= asked.own;
        sum += asked.factor;
      }
    }
    return (faults | awaited).none() && sum == constant_;
  }

  [[nodiscard]] std::optional<std::size_t> breach(const rule<event_id>& one,
                                                  std::span<const occurrence> seen,
                                                  std::size_t length) const {
    if (one.kind == rule_kind::equation) {
      std::int64_t sum = 0;
      for (std::size_t i = 0; i < one.events.size(); ++i) {
        sum += one.factors[i] * static_cast<std::int64_t>(seen[places_[one.events[i]]].count);
      }
      return sum != one.constant ? std::optional(length) : std::nullopt;
    }
    const occurrence& a = seen[places_[one.events[0]]];
    const occurrence& b = seen[places_[one.events[1]]];
    if (one.kind == rule_kind::always_followed_by) {
      return a.count != 0 && b.last <= a.last ? std::optional(a.last) : std::nullopt;
    }
    if (one.kind == rule_kind::never_followed_by) {
      return b.last > a.first ? std::optional(b.last) : std::nullopt;
    }
    return a.count != 0 && b.first >= a.first ? std::optional(a.first) : std::nullopt;
  }

  std::vector<rule<event_id>> rules_;
  std::vector<std::uint32_t> places_;  // By event.
  std::vector<demand> demands_;        // By place.
  std::uint64_t constant_ = 0;
};

}  // namespace tracefold::detail
