#pragma once

#include <cstdint>

#include <boost/random/uniform_int_distribution.hpp>

#include <tracefold/detail/hashing.hpp>

namespace tracefold::detail {

/// An independent seed for each `key`, so that a result does not depend on who draws first.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t key) {
  const std::uint64_t mixed = scramble(scramble(seed + golden_ratio) + key + 1);
  return mixed ^ mixed >> 32U;
}

/// Strictly between 0 and 1, from the high bits.
constexpr double unit_fraction(std::uint64_t bits) {
  return (static_cast<double>(bits >> 12U) + 0.5) * 0x1p-52;
}

/// A stream of random choices that is the same on every standard library.
class random_stream {
 public:
  using result_type = std::uint64_t;

  explicit random_stream(std::uint64_t seed) : seed_(seed) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() { return derive_seed(seed_, drawn_++); }

  /// `bound` must be above 0.
  template <class Number>
  Number below(Number bound) {
    return boost::random::uniform_int_distribution<Number>(0, bound - 1)(*this);
  }
  double fraction() { return unit_fraction((*this)()); }
  bool chance(double probability) { return fraction() < probability; }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace tracefold::detail
