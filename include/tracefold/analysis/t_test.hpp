#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>

#include <boost/math/distributions/students_t.hpp>

#include <tracefold/core/error.hpp>
#include <tracefold/detail/require.hpp>

namespace tracefold {

/// What `paired_t_test` finds.
struct t_test_result {
  double t;  ///< Above 0 where the first series is the higher.
  double p;  ///< Two-sided.
};

/// Student's paired t-test on two series of equal length, at least 2. Linear.
template <class = void>
[[nodiscard]] t_test_result paired_t_test(std::span<const double> first,
                                          std::span<const double> second) {
  detail::require(first.size() == second.size() && first.size() >= 2,
                  "a paired test needs two or more pairs");
  const auto pairs = static_cast<double>(first.size());
  double mean = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    mean += (first[i] - second[i]) / pairs;
  }
  double squares = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    squares += std::pow(first[i] - second[i] - mean, 2);
  }
  if (squares == 0) {
    return mean == 0 ? t_test_result{0, 1}
                     : t_test_result{mean * std::numeric_limits<double>::infinity(), 0};
  }
  const double t = mean / std::sqrt(squares / (pairs - 1) / pairs);
  return {t, 2 * cdf(complement(boost::math::students_t(pairs - 1), std::abs(t)))};
}

}  // namespace tracefold
