#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <tracefold/analysis/monitor.hpp>
#include <tracefold/traces/sample.hpp>

namespace tracefold {

/// How well a model finds the traces of one label. A figure that would be a share of nothing is
/// absent.
struct class_scores {
  std::optional<double>
      precision;  ///< Of the traces that it puts in the class, the share that belong there.
  std::optional<double> recall;  ///< Of the traces that belong there, the share that it finds.
  std::optional<double> f1;      ///< The harmonic mean of the two.
};

/// How a model's verdicts compare with labels. Where a member returns a plain `double`, a share of
/// nothing is 0.
struct confusion {
  std::uint64_t true_positives = 0;
  std::uint64_t false_negatives = 0;
  std::uint64_t false_positives = 0;
  std::uint64_t true_negatives = 0;

  friend bool operator==(const confusion&, const confusion&) = default;

  /// Counts one verdict. An unlabelled trace counts nowhere.
  void add(label truth, bool accepted) {
    if (truth == label::positive) {
      ++(accepted ? true_positives : false_negatives);
    } else if (truth == label::negative) {
      ++(accepted ? false_positives : true_negatives);
    }
  }

  [[nodiscard]] std::uint64_t positives() const { return true_positives + false_negatives; }
  [[nodiscard]] std::uint64_t negatives() const { return true_negatives + false_positives; }
  [[nodiscard]] std::uint64_t total() const { return positives() + negatives(); }

  [[nodiscard]] double accuracy() const { return share(true_positives + true_negatives, total()); }
  /// The share of the positive traces that are accepted.
  [[nodiscard]] double sensitivity() const { return share(true_positives, positives()); }
  /// The share of the negative traces that are rejected.
  [[nodiscard]] double specificity() const { return share(true_negatives, negatives()); }
  [[nodiscard]] double f1() const {
    return share(2 * true_positives, 2 * true_positives + false_positives + false_negatives);
  }

  /// The balanced classification rate: the harmonic mean of sensitivity and specificity.
  [[nodiscard]] double bcr() const {
    const double sum = sensitivity() + specificity();
    return sum == 0 ? 0 : 2 * sensitivity() * specificity() / sum;
  }

  /// Whether the verdicts agree with the labels by three standard errors more than guesses would.
  [[nodiscard]] bool beats_chance() const {
    const double accepted = share(true_positives + false_positives, total());
    const double variance =
        accepted * (1 - accepted) * (share(1, positives()) + share(1, negatives()));
    return positives() != 0 && negatives() != 0 &&
           sensitivity() + specificity() - 1 > 3 * std::sqrt(variance);
  }

  /// The figures of the positive traces, which the model should accept, or of the negative ones.
  [[nodiscard]] class_scores of(label wanted) const {
    const bool is_positive = wanted == label::positive;
    const std::uint64_t found = is_positive ? true_positives : true_negatives;
    const std::uint64_t missed = is_positive ? false_negatives : false_positives;
    const std::uint64_t mistaken = is_positive ? false_positives : false_negatives;
    const auto known_share = [](std::uint64_t part, std::uint64_t whole) {
      return whole == 0 ? std::nullopt : std::optional(share(part, whole));
    };
    return {
        known_share(found, found + mistaken), known_share(found, found + missed),
        found + missed == 0 ? std::nullopt : known_share(2 * found, 2 * found + missed + mistaken)};
  }

 private:
  static double share(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

/// Runs each trace through `model`, an automaton or an ensemble. Takes O(n + m), and a `monitor`'s
/// step for each event; an ensemble takes its `accepts` for each trace.
template <class Model, class Event, class Index, class Allocator>
[[nodiscard]] confusion score(const Model& model, const sample<Event, Index, Allocator>& traces) {
  confusion counts;
  const auto count_verdicts = [&](auto accepts) {
    for (std::size_t i = 0; i < traces.size(); ++i) {
      counts.add(traces.labels()[i], accepts(traces.log()[i]));
    }
  };
  if constexpr (automaton<Model>) {
    monitor watcher(model);
    count_verdicts([&](const auto& trace) { return watcher.check(trace).accepted(); });
  } else {
    count_verdicts([&](const auto& trace) { return model.accepts(trace); });
  }
  return counts;
}

}  // namespace tracefold
