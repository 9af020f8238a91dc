#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/ids.hpp>

namespace tracefold {

/// Any number of waits, in seconds, in bounded memory. The count and the total are exact, and
/// quantiles are within about 2%. Summaries merge, and the order of the waits does not matter.
class wait_summary {
 public:
  /// Waits of about one length. Each bucket's are 2^(1/16) times as long as the last one's.
  struct bucket {
    std::uint32_t number;
    count_type count;

    friend bool operator==(const bucket&, const bucket&) = default;
  };

  /// The highest `bucket::number`. Bucket 0 holds the waits of under a nanosecond.
  static constexpr std::uint32_t last_bucket = 1100;

  wait_summary() = default;

  /// Restores a summary from its `buckets()`, and its total in whole seconds and nanoseconds.
  wait_summary(std::span<const bucket> buckets, std::uint64_t seconds, std::uint64_t nanoseconds) {
    for (const bucket& one : buckets) {
      count_in(one);
    }
    add_time(seconds, nanoseconds);
  }

  /// Adds a wait. A negative one, such as `unknown_wait`, is left out. Logarithmic in the buckets.
  void add(double seconds) {
    if (seconds >= 0) {
      seconds = std::min(seconds, middle_of(last_bucket));
      count_in({bucket_of(seconds), 1});
      const double whole = std::floor(seconds);
      add_time(static_cast<std::uint64_t>(whole),
               static_cast<std::uint64_t>(std::llround((seconds - whole) * billion)));
    }
  }

  void merge(const wait_summary& other) {
    for (const bucket& one : other.buckets_) {
      count_in(one);
    }
    add_time(other.seconds_, other.nanoseconds_);
  }

  [[nodiscard]] count_type count() const { return count_; }
  [[nodiscard]] double total() const {
    return static_cast<double>(seconds_) + static_cast<double>(nanoseconds_) / billion;
  }
  /// The exact total, as whole seconds and nanoseconds.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> exact_total() const {
    return {seconds_, nanoseconds_};
  }
  /// Those that are not empty, in rising order.
  [[nodiscard]] std::span<const bucket> buckets() const { return buckets_; }

  /// The wait that this `share` of the waits do not exceed, or 0 if there are none. Linear in the
  /// buckets.
  [[nodiscard]] double quantile(double share) const {
    count_type below = 0;
    for (const bucket& one : buckets_) {
      if (static_cast<double>(below += one.count) >= share * static_cast<double>(count_)) {
        return middle_of(one.number);
      }
    }
    return 0;
  }

  [[nodiscard]] double median() const { return quantile(0.5); }

  /// How many waits are about as long as `seconds`, or longer. Linear in their buckets.
  [[nodiscard]] count_type count_from(double seconds) const {
    const std::uint32_t first = bucket_of(seconds);
    count_type longer = 0;
    for (auto one = buckets_.rbegin(); one != buckets_.rend() && one->number >= first; ++one) {
      longer += one->count;
    }
    return longer;
  }

  friend bool operator==(const wait_summary&, const wait_summary&) = default;

 private:
  static constexpr std::uint64_t billion = 1'000'000'000;
  static constexpr double per_doubling = 16;
  static constexpr double one_second = 480;  // The number of its bucket.

  static std::uint32_t bucket_of(double seconds) {
    return seconds <= 0
               ? 0
               : static_cast<std::uint32_t>(std::clamp<double>(
                     std::round(one_second + per_doubling * std::log2(seconds)), 0, last_bucket));
  }

  static double middle_of(std::uint32_t number) {
    return number == 0 ? 0 : std::exp2((number - one_second) / per_doubling);
  }

  void count_in(bucket more) {
    auto place = std::ranges::lower_bound(buckets_, more.number, {}, &bucket::number);
    if (place == buckets_.end() || place->number != more.number) {
      place = buckets_.insert(place, {more.number, 0});
    }
    place->count += more.count;
    count_ += more.count;
  }

  void add_time(std::uint64_t seconds, std::uint64_t nanoseconds) {
    nanoseconds_ += nanoseconds;
    seconds_ += seconds + nanoseconds_ / billion;
    nanoseconds_ %= billion;
  }

  std::vector<bucket> buckets_;
  count_type count_ = 0;
  std::uint64_t seconds_ = 0;
  std::uint64_t nanoseconds_ = 0;
};

}  // namespace tracefold
