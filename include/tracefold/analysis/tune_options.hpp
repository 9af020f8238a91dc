#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include <tracefold/core/control.hpp>
#include <tracefold/reduce/reduce_options.hpp>

namespace tracefold {

/// A model's size, and how well it meets the goal's measure, from 0 to 1.
struct tune_point {
  std::size_t size = 0;
  double quality = 0;
};

/// The smallest model with at least this precision, which is conditional if there are sensitive
/// events.
struct reach_precision {
  double precision;
};

/// The most precise model of at most this `size()`.
struct stay_within {
  std::size_t size;
};

/// The smallest model that rejects all of these traces.
template <class Event>
struct reject_all {
  std::vector<std::vector<Event>> traces;
};

/// The goal of `tune`, and the bounds of its search.
template <class Event>
struct tune_options {
  std::variant<reach_precision, stay_within, reject_all<Event>> goal;
  std::vector<Event> sensitive{};
  std::size_t max_k = 5;
  /// Sizes are measured after this reduction.
  reduction level = reduction::both;
  /// The budget, in prefixes and transitions handled. The result does not depend on `threads`.
  std::uint64_t work = 20'000'000;
  std::size_t threads = 1;
  run_control control{};
};

/// The horizons that `tune` picked: `k` for all events but those in `k_for`.
template <class Event>
struct tune_result {
  /// Whether the goal was met. If not, the rest describes the nearest result.
  bool is_met = false;
  std::size_t k = 1;
  std::vector<std::pair<Event, std::size_t>> k_for{};
  tune_point chosen{};
  /// Plain k-Tails, from k = 1.
  std::vector<tune_point> plain{};
  /// The candidates that no other beats in both size and quality, by size.
  std::vector<tune_point> front{};
  stop_reason stopped = stop_reason::finished;
};

}  // namespace tracefold
