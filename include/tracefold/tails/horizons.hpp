#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/concepts.hpp>
#include <tracefold/core/error.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold {

/// Says how many events a state of an mk-Tails model looks ahead. `policy(event)` is that event's
/// k, `default_k()` is the k of the end of a trace, and `max_k()` bounds them all. Every k is at
/// least 1.
template <class Policy, class Event>
concept horizon_policy =
    std::copy_constructible<Policy> && requires(const Policy& policy, const Event& value) {
      { policy(value) } -> detail::count_like;
      { policy.default_k() } -> detail::count_like;
      { policy.max_k() } -> detail::count_like;
    };

/// A default k, and other ks for chosen events. Where rules overlap, the last one holds.
template <event Event>
class horizons {
 public:
  explicit horizons(std::size_t default_k = 2) : default_k_(default_k), max_k_(default_k) {
    detail::require(default_k >= 1, "k must be at least 1");
  }

  /// A copy in which each event for which `test` holds has this `k`.
  template <std::predicate<const Event&> Test>
  [[nodiscard]] horizons with_if(std::size_t k, Test test) const {
    detail::require(k >= 1, "k must be at least 1");
    horizons extended = *this;
    extended.rules_.push_back({k, std::move(test)});
    extended.max_k_ = std::max(max_k_, k);
    return extended;
  }

  /// A copy in which each of `events` has this `k`.
  template <iterable Events>
    requires(!std::convertible_to<Events, Event>)
  [[nodiscard]] horizons with(std::size_t k, Events&& events) const {
    alphabet<Event> chosen;
    for (auto&& value : events) {
      chosen.intern(value);
    }
    return with_if(k, [chosen](const Event& value) { return chosen.find(value).has_value(); });
  }

  [[nodiscard]] horizons with(std::size_t k, std::initializer_list<Event> events) const {
    return with(k, std::span(events.begin(), events.size()));
  }

  [[nodiscard]] horizons with(std::size_t k, const Event& value) const {
    return with(k, std::span(&value, 1));
  }

  /// Linear in the number of rules. A table asks once for each distinct event.
  [[nodiscard]] std::size_t operator()(const Event& value) const {
    const auto last = std::find_if(rules_.rbegin(), rules_.rend(),
                                   [&](const rule& candidate) { return candidate.test(value); });
    return last == rules_.rend() ? default_k_ : last->k;
  }

  [[nodiscard]] std::size_t default_k() const { return default_k_; }
  [[nodiscard]] std::size_t max_k() const { return max_k_; }

 private:
  struct rule {
    std::size_t k;
    std::function<bool(const Event&)> test;
  };

  std::size_t default_k_;
  std::size_t max_k_;
  std::vector<rule> rules_;
};

}  // namespace tracefold
