#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <boost/integer/mod_inverse.hpp>

#include <tracefold/stats/detail/occurrences.hpp>

namespace tracefold::detail {

/// The space that some vectors span, in reduced echelon form. It counts modulo a prime, so that no
/// number grows.
class modular_span {
 public:
  static constexpr std::uint64_t prime = 2'147'483'647;
  using row = std::vector<std::uint64_t>;

  explicit modular_span(std::size_t width) : rows_(width) {}

  void add(row vector) {
    for (std::size_t column = 0; column < rows_.size(); ++column) {
      if (!rows_[column].empty()) {
        cancel(vector, column, rows_[column]);
      }
    }
    const auto lead = std::ranges::find_if(vector, std::identity{});
    if (lead == vector.end()) {
      return;
    }
    const auto column = static_cast<std::size_t>(lead - vector.begin());
    const auto scale = static_cast<std::uint64_t>(
        boost::integer::mod_inverse<std::int64_t>(static_cast<std::int64_t>(*lead), prime));
    for (std::uint64_t& value : vector) {
      value = value * scale % prime;
    }
    for (row& other : rows_) {
      if (!other.empty()) {
        cancel(other, column, vector);
      }
    }
    rows_[column] = std::move(vector);
  }

  /// By column: the row that leads there, or an empty one.
  [[nodiscard]] const std::vector<row>& rows() const { return rows_; }

 private:
  /// Makes `vector` 0 in the `column` in which `leader` is 1.
  static void cancel(row& vector, std::size_t column, const row& leader) {
    const std::uint64_t factor = vector[column];
    for (std::size_t i = column; factor != 0 && i < vector.size(); ++i) {
      vector[i] = (vector[i] + (prime - factor) * leader[i]) % prime;
    }
  }

  std::vector<row> rows_;
};

/// The equation that gives the column `free` by the leading ones, as small whole factors of all
/// columns. It is empty if the factors are not small.
inline std::vector<std::int64_t> small_factors(const modular_span& span, std::size_t free) {
  constexpr std::int64_t largest_multiple = 12;
  constexpr std::int64_t largest_factor = 1000;
  constexpr auto prime = static_cast<std::int64_t>(modular_span::prime);
  std::vector<std::int64_t> factors(span.rows().size());
  for (std::int64_t multiple = 1; multiple <= largest_multiple; ++multiple) {
    for (std::size_t column = 0; column < factors.size(); ++column) {
      const auto& leader = span.rows()[column];
      const std::int64_t value =
          leader.empty() ? 0 : static_cast<std::int64_t>(leader[free]) * multiple % prime;
      factors[column] = value > prime / 2 ? prime - value : -value;
    }
    factors[free] = multiple;
    if (std::ranges::all_of(
            factors, [](std::int64_t factor) { return std::abs(factor) <= largest_factor; })) {
      return factors;
    }
  }
  return {};
}

/// The rule with these factors, of which the first is for the constant 1, unless it fails or chance
/// explains it. Each trace that holds its rarest event is taken to halve that chance.
inline std::optional<rule<event_id>> tested_equation(const log_outline& log,
                                                     std::span<const std::int64_t> factors) {
  rule<event_id> made{.kind = rule_kind::equation, .events = {}, .constant = -factors[0]};
  count_type rarest = log.total;
  for (std::size_t place = log.events.size(); place-- > 0;) {
    if (factors[place + 1] != 0) {
      made.events.push_back(log.events[place]);
      made.factors.push_back(factors[place + 1]);
      rarest = std::min(rarest, log.holders[place]);
    }
  }
  for (const trace_outline& trace : log.traces) {
    std::int64_t sum = 0;
    bool is_tested = made.constant != 0;
    for (const occurrence& one : trace.events) {
      sum += factors[one.place + 1] * static_cast<std::int64_t>(one.count);
      is_tested |= factors[one.place + 1] != 0;
    }
    if (sum != made.constant) {
      return std::nullopt;
    }
    made.support += is_tested ? trace.repeats : 0;
  }
  const double choices =
      std::pow(static_cast<double>(log.events.size()), static_cast<double>(made.events.size() - 1));
  return std::pow(0.5, static_cast<double>(rarest)) * choices < rule_significance
             ? std::optional(made)
             : std::nullopt;
}

/// A basis of the linear equations that the counts of the events obey in every trace. Each gives
/// one event by more common ones.
template <class = void>
std::vector<rule<event_id>> count_equations(const log_outline& log) {
  const std::size_t width = log.events.size() + 1;
  modular_span span(width);
  for (const trace_outline& trace : log.traces) {
    modular_span::row counts(width);
    counts[0] = 1;
    for (const occurrence& one : trace.events) {
      counts[one.place + 1] = one.count % modular_span::prime;
    }
    span.add(std::move(counts));
  }
  std::vector<rule<event_id>> found;
  for (std::size_t column = 1; column < width; ++column) {
    const auto factors =
        span.rows()[column].empty() ? small_factors(span, column) : std::vector<std::int64_t>();
    if (const auto tested = factors.empty() ? std::nullopt : tested_equation(log, factors)) {
      found.push_back(*tested);
    }
  }
  return found;
}

}  // namespace tracefold::detail
