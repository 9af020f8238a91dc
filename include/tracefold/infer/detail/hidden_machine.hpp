#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/automata/detail/trim_graph.hpp>
#include <tracefold/detail/random_stream.hpp>
#include <tracefold/detail/sequence_set.hpp>

namespace tracefold::detail {

/// A probabilistic automaton in which any state may lead to any other on any event, fitted by
/// expectation maximisation (Baum and Welch). It finds the states that merging cannot, because no
/// prefix tells them apart for certain. State 0 is the start.
class hidden_machine {
 public:
  /// The states are a multiple of this, so that loops over them need no remainder.
  static constexpr std::size_t lanes = 8;

  /// It starts at random. Most of an event's weight goes to a few states, so that they soon differ.
  hidden_machine(std::size_t states, std::size_t events, std::uint64_t seed)
      : states_(states),
        ends_at_(events * states * states),
        counts_(ends_at_ + states),
        chances_(counts_.size()),
        uses_(counts_.size()) {
    random_stream random(seed);
    constexpr double of_other_states = 0.03;
    for (std::size_t cell = 0; cell < ends_at_; ++cell) {
      const bool is_favoured = cell % states % events == cell / (states * states) % states;
      counts_[cell] = static_cast<float>(random.fraction() * (is_favoured ? 1 : of_other_states));
    }
    std::fill(counts_.begin() + static_cast<std::ptrdiff_t>(ends_at_), counts_.end(), 1.0F);
    update_chances();
  }

  /// Notes which transitions `trace` is likely to take, and gives the work that this took.
  std::size_t observe(id_span trace, float repeats) {
    const std::size_t work = run_forward(trace);
    const float* last = &forward_[trace.size() * states_];
    const float end_chance = std::max(dot(last, &chances_[ends_at_]), tiny);
    std::vector<float> later(states_);
    std::vector<float> now(states_);
    for (std::size_t state = 0; state < states_; ++state) {
      uses_[ends_at_ + state] += repeats * last[state] / end_chance;
      later[state] = last[state] == 0 ? 0 : chances_[ends_at_ + state] / end_chance;
    }
    for (std::size_t at = trace.size(); at-- > 0; later.swap(now)) {
      for (std::size_t state = 0; state < states_; ++state) {
        const float weight = forward_[at * states_ + state] / scales_[at];
        now[state] =
            weight == 0 ? 0 : dot(&chances_[row(trace[at], state)], later.data()) / scales_[at];
        if (weight != 0) {
          add_scaled(&uses_[row(trace[at], state)], later.data(), repeats * weight);
        }
      }
    }
    return work;
  }

  /// Takes what was observed since the last call as the counts, and keeps this share of the old
  /// ones.
  void learn(float kept) {
    for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
      counts_[cell] =
          std::max(kept * counts_[cell] + std::exchange(uses_[cell], 0.0F) * chances_[cell], tiny);
    }
    update_chances();
  }

  /// The automaton of the counts, rounded at random so that rare transitions keep their weight on
  /// average. `traces` is the count of its start.
  [[nodiscard]] graph<> rounded(count_type traces, std::uint64_t seed) const {
    random_stream random(seed);
    graph_draft draft{.states = states_, .initial = {{0, traces}}};
    for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
      const auto count = static_cast<count_type>(counts_[cell] + random.fraction());
      const auto target = static_cast<state_id>(cell % states_);
      if (count != 0 && cell >= ends_at_) {
        draft.accepting.push_back({target, count});
      } else if (count != 0) {
        draft.edges.push_back({static_cast<state_id>(cell / states_ % states_),
                               static_cast<event_id>(cell / (states_ * states_)), target, count});
      }
    }
    return trim_graph(graph<>(draft));
  }

 private:
  static constexpr float tiny = 1e-12F;

  [[nodiscard]] std::size_t row(event_id event, std::size_t state) const {
    return (event * states_ + state) * states_;
  }

  [[nodiscard]] float dot(const float* one, const float* other) const {
    std::array<float, lanes> sums{};
    for (std::size_t first = 0; first < states_; first += lanes) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        sums[lane] += one[first + lane] * other[first + lane];
      }
    }
    return std::accumulate(sums.begin(), sums.end(), 0.0F);
  }

  void add_scaled(float* sum, const float* more, float factor) const {
    for (std::size_t state = 0; state < states_; ++state) {
      sum[state] += factor * more[state];
    }
  }

  /// Works out how likely each state is after each prefix. Unlikely states are set to 0 and
  /// skipped, which saves most of the work.
  std::size_t run_forward(id_span trace) {
    constexpr float negligible = 3e-4F;
    forward_.assign((trace.size() + 1) * states_, 0);
    forward_[0] = 1;
    scales_.resize(trace.size());
    std::size_t rows = 0;
    for (std::size_t at = 0; at < trace.size(); ++at) {
      const std::span next(&forward_[(at + 1) * states_], states_);
      for (std::size_t state = 0; state < states_; ++state) {
        if (const float weight = forward_[at * states_ + state]; weight != 0) {
          add_scaled(next.data(), &chances_[row(trace[at], state)], weight);
          ++rows;
        }
      }
      const float sum = scales_[at] = dot(next.data(), ones_.data());
      for (float& weight : next) {
        weight = weight > negligible * sum ? weight / sum : 0;
      }
    }
    return (rows + lanes * (trace.size() + 1)) * states_;
  }

  void update_chances() {
    std::vector<float> totals(counts_.begin() + static_cast<std::ptrdiff_t>(ends_at_),
                              counts_.end());
    for (std::size_t first = 0; first < ends_at_; first += states_) {
      totals[first / states_ % states_] += dot(&counts_[first], ones_.data());
    }
    std::ranges::fill(chances_, tiny);
    for (std::size_t first = 0; first < ends_at_; first += states_) {
      add_scaled(&chances_[first], &counts_[first], 1 / totals[first / states_ % states_]);
    }
    for (std::size_t state = 0; state < states_; ++state) {
      chances_[ends_at_ + state] += counts_[ends_at_ + state] / totals[state];
    }
  }

  std::size_t states_;
  std::size_t ends_at_;  // These three are by event, source and target, and then have an end for
                         // each state.
  std::vector<float> counts_;
  std::vector<float> chances_;
  std::vector<float> uses_;  // Each still lacks its chance as a factor.
  std::vector<float> ones_ = std::vector<float>(states_, 1);
  std::vector<float> forward_;
  std::vector<float> scales_;
};

}  // namespace tracefold::detail
