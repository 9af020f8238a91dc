#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include <tracefold/tails/mk_tails.hpp>

namespace bench {

/// Walks in which each of `events` events can be followed by `branching` of them.
class random_walks {
 public:
  random_walks(std::uint32_t events, std::uint32_t branching, std::uint64_t seed = 1)
      : random_(seed), branching_(branching), followers_(std::size_t{events} * branching) {
    for (std::size_t i = 0; i < followers_.size(); ++i) {
      followers_[i] = static_cast<std::uint32_t>((branching == events ? i : random_()) % events);
    }
  }

  /// A trace of 5 to 35 events.
  const std::vector<std::uint32_t>& next() {
    trace_.resize(5 + random_() % 31);
    std::uint32_t last = 0;
    for (std::uint32_t& event : trace_) {
      event = last = followers_[std::size_t{last} * branching_ + random_() % branching_];
    }
    return trace_;
  }

 private:
  std::mt19937_64 random_;
  std::uint32_t branching_;
  std::vector<std::uint32_t> followers_;
  std::vector<std::uint32_t> trace_;
};

using number_log = tracefold::trace_log<std::uint32_t>;

inline number_log walk_log(std::size_t length, std::uint32_t events, std::uint32_t branching) {
  random_walks walks(events, branching);
  number_log log;
  while (log.event_count() < length) {
    log.add(walks.next());
  }
  return log;
}

/// A k-Tails model with about this many transitions, of which reduction removes a good share.
inline tracefold::nfa<std::uint32_t> tails_model(std::size_t transitions, std::size_t k) {
  random_walks walks(50, 8);
  tracefold::tail_table<std::uint32_t> table{tracefold::horizons<std::uint32_t>(k)};
  for (std::size_t traces = transitions / 100;; traces += traces / 8) {
    for (std::size_t i = 0; i < traces / 8; ++i) {
      table.add(walks.next());
    }
    if (auto model = table.model(); model.transition_count() >= transitions) {
      return model;
    }
  }
}

}  // namespace bench
