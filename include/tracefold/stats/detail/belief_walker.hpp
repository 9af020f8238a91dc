#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/sequence_set.hpp>
#include <tracefold/stats/detail/smoothed_graph.hpp>

namespace tracefold::detail {

/// Follows a trace through a `smoothed_graph`, and remembers its steps up to a budget. A
/// *situation* is the last outcome with the states that the trace may be in. Their weights are
/// rounded, so that situations recur. The chances in each still add up to 1.
class belief_walker {
 public:
  belief_walker(graph<> counted, std::size_t events)
      : graph_(std::make_shared<const smoothed_graph>(std::move(counted), events)),
        width_(events + 2 <= widest_row ? events + 2 : 0) {
    current_ = start_ = intern(graph_->end(), graph_->after(graph_->end()));
  }

  [[nodiscard]] const smoothed_graph& chances() const { return *graph_; }

  /// Takes an event, of which `no_id` is an unknown one, and gives its surprise.
  double step(event_id event) { return take(std::min(event, graph_->unknown())); }

  /// Ends the trace, gives the surprise of that, and starts the next.
  double finish() { return take(graph_->end()); }

 private:
  static constexpr std::size_t widest_row = 256;
  static constexpr std::size_t budget = std::size_t{1} << 22U;

  struct known_step {
    float surprise = 0;
    std::uint32_t next = no_id;
  };

  known_step& known(event_id outcome) {
    return width_ != 0 ? rows_[current_ * width_ + outcome]
                       : wide_rows_[join_ids(current_, outcome)];
  }

  double take(event_id outcome) {
    known_step taken = known(outcome);
    if (taken.next == no_id) [[unlikely]] {
      taken = work_out(outcome);
    }
    current_ = taken.next;
    return taken.surprise;
  }

  /// A trace that escapes its states goes on as others do after its last event, or else by overall
  /// frequency.
  known_step work_out(event_id outcome) {
    const event_id last = load(current_);
    if (situations_.store().pool().size() + rows_.size() + wide_rows_.size() > budget) {
      const std::vector<std::uint32_t> kept(situations_[current_].begin(),
                                            situations_[current_].end());
      situations_ = {};
      rows_.clear();
      wide_rows_.clear();
      current_ = situations_.intern(kept).first;
      start_ = intern(graph_->end(), graph_->after(graph_->end()));
    }
    const double after_escape = chance_after(last, outcome);
    targets_.clear();
    const double followed =
        graph_->follow(states_, outcome, [this](state_id target, double chance) {
          if (chance > 0 && std::exchange(sums_[target], sums_[target] + chance) == 0) {
            targets_.push_back({target, 0});
          }
        });
    for (weighted_state& target : targets_) {
      target.weight = std::exchange(sums_[target.state], 0);
    }
    normalize(targets_);
    const double chance = followed + graph_->escape(states_) * after_escape;
    const std::uint32_t next =
        outcome == graph_->end()
            ? start_
            : intern(outcome, targets_.empty() ? graph_->after(outcome) : targets_);
    return known(outcome) = {static_cast<float>(-std::log(chance)), next};
  }

  double chance_after(event_id last, event_id outcome) {
    constexpr double by_last_event = 0.9;
    const auto [entry, is_new] = after_escapes_.try_emplace(join_ids(last, outcome));
    if (is_new) {
      const belief& states = graph_->after(last);
      entry->second = by_last_event * graph_->follow(states, outcome, [](state_id, double) {
      }) + (1 - by_last_event + by_last_event * graph_->escape(states)) * graph_->overall(outcome);
    }
    return entry->second;
  }

  std::uint32_t intern(event_id last, const belief& states) {
    constexpr double negligible = 1e-7;
    constexpr std::uint32_t dropped_bits = 0xFFFF;  // Of a float, which leaves two or three digits.
    key_.assign(1, last);
    for (const auto [state, weight] : states) {
      if (weight > negligible / static_cast<double>(states.size())) {
        key_.push_back(state);
        key_.push_back(
            (std::bit_cast<std::uint32_t>(static_cast<float>(weight)) + dropped_bits / 2) &
            ~dropped_bits);
      }
    }
    const std::uint32_t number = situations_.intern(key_).first;
    rows_.resize(situations_.size() * width_);
    return number;
  }

  /// Fills `states_` from a situation, and gives its last outcome.
  event_id load(std::uint32_t situation) {
    const id_span key = situations_[situation];
    states_.clear();
    for (std::size_t i = 1; i < key.size(); i += 2) {
      states_.push_back({key[i], std::bit_cast<float>(key[i + 1])});
    }
    normalize(states_);
    return key[0];
  }

  std::shared_ptr<const smoothed_graph> graph_;
  std::size_t width_;  // 0 where a row for each situation would be too wide.
  sequence_set situations_;
  std::vector<known_step> rows_;
  boost::unordered_flat_map<std::uint64_t, known_step> wide_rows_;
  boost::unordered_flat_map<std::uint64_t, double> after_escapes_;
  std::uint32_t start_ = 0;
  std::uint32_t current_ = 0;
  belief states_;
  belief targets_;
  std::vector<double> sums_ = std::vector<double>(graph_->state_count());  // All 0 between steps.
  std::vector<std::uint32_t> key_;
};

}  // namespace tracefold::detail
