#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/detail/sorting.hpp>
#include <tracefold/detail/word_sort.hpp>
#include <tracefold/stats/detail/case_measures.hpp>
#include <tracefold/stats/detail/two_sample_tests.hpp>
#include <tracefold/stats/finding.hpp>

namespace tracefold::detail {

/// Tests each measure of two logs, and joins the findings that share a cause.
class log_comparison {
 public:
  explicit log_comparison(case_measurer measurer)
      : measurer_(std::move(measurer)), measures_(measurer_.finish()) {}

  /// The strongest first. Their examples are case numbers.
  std::vector<finding<event_id>> findings(double significance) {
    constexpr std::size_t least_cases = 3;
    constexpr std::size_t most_findings = 500;
    const auto is_tested = [](const case_measure& measure) {
      return measure.seen.size() >= least_cases;
    };
    const double log_tests =
        std::log(std::max(1.0, static_cast<double>(std::ranges::count_if(measures_, is_tested))));
    std::vector<tested> strong;
    for (std::size_t i = 0; i < measures_.size(); ++i) {
      if (const double log_p = is_tested(measures_[i]) ? log_p_of(measures_[i]) + log_tests : 0;
          log_p < std::log(significance)) {
        strong.push_back({i, log_p, describe(i, log_p)});
      }
    }
    sort_falling(strong, [this](const tested& one) { return strength(one); });
    strong.erase(
        strong.begin() + static_cast<std::ptrdiff_t>(std::min(strong.size(), most_findings)),
        strong.end());
    std::vector<finding<event_id>> leaders;
    while (!strong.empty()) {
      leaders.push_back(take_cause(strong));
    }
    return leaders;
  }

 private:
  struct tested {
    std::size_t measure;
    double log_p;
    finding<event_id> found;
  };

  /// A change in a step also changes the uses of all events after it, so those count for less.
  [[nodiscard]] double strength(const tested& one) const {
    return -one.log_p * (measures_[one.measure].kind == measure_kind::uses_of_event ? 0.7 : 1);
  }

  static double log_ratio(const finding<event_id>& found) {
    return std::abs(std::log((found.sizes[1] + 1e-9) / (found.sizes[0] + 1e-9)));
  }

  /// It leaves the observations in rising order of value.
  double log_p_of(case_measure& measure) const {
    sort_by_word(measure.seen.data(), measure.seen.size(), [](const auto& one) {
      return std::uint64_t{std::bit_cast<std::uint32_t>(one.value)};
    });
    std::vector<tied_cases> levels(measure.zeros[0] + measure.zeros[1] > 0 ? 1 : 0,
                                   {0, measure.zeros});
    for (const auto& one : measure.seen) {
      if (levels.empty() || levels.back().value != one.value) {
        levels.push_back({one.value, {}});
      }
      ++levels.back().cases[measurer_.log_of(one)];
    }
    return two_sample_log_p(levels);
  }

  [[nodiscard]] finding<event_id> describe(std::size_t i, double log_p) const {
    constexpr std::size_t most_examples = 3;
    const case_measure& measure = measures_[i];
    const auto known = [](event_id id) { return id == no_id ? std::nullopt : std::optional(id); };
    const bool is_wait = measure.kind == measure_kind::wait_of_step;
    const change kind = is_wait                  ? change::duration
                        : measure.totals[0] == 0 ? change::added
                        : measure.totals[1] == 0 ? change::missing
                                                 : change::frequency;
    finding<event_id> found{kind,
                            measure.kind != measure_kind::uses_of_event,
                            known(measure.from),
                            known(measure.to),
                            {},
                            std::exp(log_p),
                            0,
                            {}};
    std::array<std::vector<case_measure::observation>, 2> by_log;
    for (const auto& one : measure.seen) {
      by_log[measurer_.log_of(one)].push_back(one);
    }
    const auto per = measure.kind == measure_kind::share_of_step ? measurer_.context_totals(i)
                                                                 : measurer_.cases();
    for (const std::size_t log : {0U, 1U}) {
      found.sizes[log] =
          is_wait ? by_log[log][by_log[log].size() / 2].value : measure.totals[log] / per[log];
    }
    found.example_log = found.sizes[1] >= found.sizes[0] ? 1 : 0;
    const auto& shown = by_log[found.example_log];
    for (auto one = shown.rbegin(); one != shown.rend() && found.examples.size() < most_examples;
         ++one) {
      found.examples.push_back(one->case_number);
    }
    return found;
  }

  /// Whether the values of `other` rise and fall with `values`, which are by case.
  static bool is_correlated(std::span<const float> values, const case_measure& own,
                            const case_measure& other) {
    const auto cases = static_cast<double>(values.size());
    const auto moments = [cases](const case_measure& measure) {
      double sum = 0;
      double squares = 0;
      for (const auto& one : measure.seen) {
        sum += one.value;
        squares += one.value * one.value;
      }
      return std::pair(sum, squares - sum * sum / cases);
    };
    const auto [own_sum, own_spread] = moments(own);
    const auto [other_sum, other_spread] = moments(other);
    double together = -own_sum * other_sum / cases;
    for (const auto& one : other.seen) {
      together += values[one.case_number] * one.value;
    }
    constexpr double least_explained = 0.4;
    return together * together > least_explained * own_spread * other_spread;
  }

  /// Takes the strongest finding out of `strong`, with those of the same cause.
  finding<event_id> take_cause(std::vector<tested>& strong) const {
    const tested first = strong.front();
    const case_measure& own = measures_[first.measure];
    std::vector<float> values(
        static_cast<std::size_t>(measurer_.cases()[0] + measurer_.cases()[1]));
    for (const auto& one : own.seen) {
      values[one.case_number] = one.value;
    }
    finding<event_id> leader = first.found;
    const std::size_t taken = std::erase_if(strong, [&](const tested& other) {
      const case_measure& measure = measures_[other.measure];
      if (own.kind == measure_kind::wait_of_step || measure.kind == measure_kind::wait_of_step) {
        return own.kind == measure.kind && own.to == measure.to &&
               first.found.example_log == other.found.example_log;
      }
      const bool is_sibling =
          first.found.is_step && other.found.is_step && own.from == measure.from;
      // Of the branches of one choice, the one that has changed by the largest factor tells it
      // best.
      if (is_sibling && other.log_p < first.log_p / 2 &&
          log_ratio(other.found) > log_ratio(leader)) {
        leader = other.found;
      }
      return other.measure == first.measure || is_sibling || is_correlated(values, own, measure);
    });
    leader.joined = taken - 1;
    leader.p = first.found.p;
    return leader;
  }

  case_measurer measurer_;
  std::vector<case_measure> measures_;
};

}  // namespace tracefold::detail
