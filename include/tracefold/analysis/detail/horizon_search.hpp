#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <tracefold/analysis/tune_options.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/detail/parallel_for.hpp>
#include <tracefold/detail/sorting.hpp>

namespace tracefold::detail {

/// A k for each event by id, and last the default k, which is the end marker's.
using assignment = std::vector<std::uint32_t>;

/// Looks for the assignment that best trades size against quality. From each plain k it walks
/// towards the goal by the moves with the best rate of exchange, then tries single changes.
class horizon_search {
 public:
  struct settings {
    std::size_t events;
    std::uint32_t max_k;
    double least_quality;  // The goal, unless there is a `most_size`.
    std::optional<std::size_t> most_size;
    std::size_t evaluations;
    std::size_t threads;
    run_control control;
  };

  /// Measures an assignment, unless its model is over a size.
  using evaluator = std::function<std::optional<tune_point>(const assignment&, std::size_t)>;

  horizon_search(settings given, evaluator evaluate)
      : settings_(std::move(given)), evaluate_(std::move(evaluate)) {}

  /// `sensitive` events are also tried at each k above each default.
  void run(const std::vector<bool>& sensitive) {
    std::vector<assignment> starts;
    for (std::uint32_t k = 1; k <= settings_.max_k; ++k) {
      starts.push_back(plain(k));
    }
    measure(std::exchange(starts, {}), true);
    std::uint32_t border = 1;
    while (border < settings_.max_k && wants_higher(known_.at(plain(border)))) {
      ++border;
    }
    // The plain ks on either side of the goal are the most promising. Far higher ones cost much
    // more to measure, so only the sensitive events try them.
    const std::uint32_t highest =
        std::exchange(settings_.max_k, std::min(settings_.max_k, border + 1));
    for (std::uint32_t low = 1; low <= settings_.max_k; ++low) {
      for (std::uint32_t high = low; high <= (low < border ? highest : settings_.max_k); ++high) {
        assignment& ks = starts.emplace_back(plain(low));
        for (std::size_t event = 0; event < sensitive.size(); ++event) {
          ks[event] = sensitive[event] ? high : low;
        }
      }
    }
    measure(starts, true);
    walk(plain(border), false);
    polish();
    for (std::uint32_t k = border; k-- > 1;) {
      walk(plain(k), true);
      polish();
    }
    for (const assignment& start : starts) {
      walk(start, wants_higher(known_.at(start)));
    }
    polish();
  }

  [[nodiscard]] assignment plain(std::uint32_t k) const {
    return assignment(settings_.events + 1, k);
  }
  [[nodiscard]] const std::map<assignment, tune_point>& known() const { return known_; }

  /// The best that meets the goal, or else the nearest. Ties go to the fewest rules.
  [[nodiscard]] const assignment& best() const { return best_->first; }

  [[nodiscard]] bool meets_goal(const tune_point& point) const {
    // Rounding in the last digits must not turn away the model that the goal was read from.
    return settings_.most_size ? point.size <= *settings_.most_size
                               : point.quality >= settings_.least_quality * (1 - 1e-9);
  }

 private:
  static constexpr std::size_t any_size = ~std::size_t{0};
  [[nodiscard]] bool wants_higher(const tune_point& point) const {
    return meets_goal(point) == settings_.most_size.has_value();
  }

  [[nodiscard]] auto demerit(const std::pair<const assignment, tune_point>& entry) const {
    const auto& [ks, point] = entry;
    const bool by_size = meets_goal(point) != settings_.most_size.has_value();
    const auto size = static_cast<double>(point.size);
    return std::make_tuple(!meets_goal(point), by_size ? size : -point.quality,
                           by_size ? -point.quality : size, -std::ranges::count(ks, ks.back()),
                           std::cref(ks));
  }

  /// How many more evaluations the budget has room for.
  [[nodiscard]] std::size_t affordable() const {
    return settings_.evaluations -
           std::min(known_.size() + oversized_.size(), settings_.evaluations);
  }

  /// No larger model can be better than the best so far.
  [[nodiscard]] std::size_t useful_size() const {
    return settings_.most_size         ? std::max(*settings_.most_size, best_->second.size)
           : meets_goal(best_->second) ? best_->second.size
                                       : any_size;
  }

  /// Tells whether all could be measured within the budget.
  bool measure(std::vector<assignment> batch, bool is_needed = false,
               std::size_t most_size = any_size) {
    make_set(batch);
    std::erase_if(batch, [&](const assignment& ks) {
      return known_.contains(ks) || (most_size != any_size && oversized_.contains(ks));
    });
    if (!is_needed &&
        (batch.size() > affordable() || !settings_.control.proceed({"tuning", known_.size()}))) {
      return batch.empty();
    }
    std::vector<std::optional<tune_point>> found(batch.size());
    parallel_for(batch.size(), settings_.threads,
                 [&](std::size_t i) { found[i] = evaluate_(batch[i], most_size); });
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (!found[i]) {
        oversized_.insert(std::move(batch[i]));
        continue;
      }
      oversized_.erase(batch[i]);
      const auto& entry = *known_.emplace(std::move(batch[i]), *found[i]).first;
      best_ = best_ == nullptr || demerit(entry) < demerit(*best_) ? &entry : best_;
    }
    return true;
  }

  /// Each change of one k, upwards or downwards.
  [[nodiscard]] std::vector<assignment> neighbours(const assignment& from, bool up) const {
    std::vector<assignment> found;
    for (std::size_t i = 0; i < from.size() && found.size() <= affordable(); ++i) {
      for (std::uint32_t k = up ? from[i] + 1 : std::max(from[i] - 1, 1U);
           up ? k <= std::min(from[i] + 2, settings_.max_k) : k < from[i]; ++k) {
        found.emplace_back(from)[i] = k;
      }
    }
    return found;
  }

  void walk(assignment here, bool up) {
    while (wants_higher(known_.at(here)) == up) {
      std::vector<assignment> moves = neighbours(here, up);
      if (moves.empty() || !measure(moves)) {
        return;
      }
      const assignment base = here;
      sort_falling(moves, [&](const assignment& move) {
        const tune_point& from = known_.at(base);
        const tune_point& to = known_.at(move);
        const double gained = (to.quality - from.quality) * (up ? 1 : -1);
        const double grown =
            (static_cast<double>(to.size) - static_cast<double>(from.size)) * (up ? 1 : -1);
        return (up ? gained : -gained - 1e-12 * from.quality) / std::max(grown, 0.1);
      });
      // Measuring every move again after each one would cost the square of the alphabet.
      for (const assignment& move : std::span(moves).first(1 + moves.size() / 4)) {
        const auto changed =
            static_cast<std::size_t>(std::ranges::mismatch(move, base).in1 - move.begin());
        here[changed] = move[changed];
        if (!measure({here}) || wants_higher(known_.at(here)) != up) {
          return;
        }
      }
    }
  }

  /// Takes each single change that improves on the best, until none does.
  void polish() {
    for (assignment before; before != best();) {
      before = best();
      for (std::size_t i = 0; i < before.size(); ++i) {
        std::vector<assignment> changes(settings_.max_k, best());
        for (std::uint32_t k = 1; k <= settings_.max_k; ++k) {
          changes[k - 1][i] = k;
        }
        if (!measure(changes, false, useful_size())) {
          return;
        }
      }
    }
  }

  settings settings_;
  evaluator evaluate_;
  std::map<assignment, tune_point> known_;
  std::set<assignment> oversized_;

  const std::pair<const assignment, tune_point>* best_ = nullptr;
};

}  // namespace tracefold::detail
