#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include <tracefold/detail/scratch.hpp>
#include <tracefold/tails/detail/tail_codes.hpp>
#include <tracefold/tails/detail/word_counts.hpp>

namespace tracefold::detail {

/// Counts tails that fit in a 64-bit word, with the first code in the low bits.
///
/// Runs are read backwards: a tail is then the one after it, shifted, and a boundary cuts it with
/// one mask. Nothing in the loops branches on the data.
class packed_tails {
 public:
  [[nodiscard]] static bool fits(const code_horizons& ks) {
    return (ks.top_level() + std::uint64_t{1}) * ks.bits_per_code() <= 64 &&
           std::accumulate(ks.levels().begin(), ks.levels().end(), std::uint64_t{0}) <= 64;
  }

  packed_tails(const code_horizons& ks, const memory_source& memory)
      : bits_(ks.bits_per_code()),
        levels_(ks.levels().size()),
        rules_(memory),
        dense_(memory),
        sparse_(memory) {
    const std::uint32_t top = ks.top_level();
    window_mask_ = codes_mask(top);
    // `in_sight` has a field of k bits for each level k, the largest lowest. An event sets its
    // field's top bit, which moves down a place each step, so the lowest bit set gives the window.
    unsigned used = 0;
    for (auto level = ks.levels().rbegin(); level != ks.levels().rend(); ++level) {
      std::fill_n(tail_mask_.begin() + used, *level, codes_mask(*level + 1));
      used += *level;
      level_bit_[*level] = std::uint64_t{1} << (used - 1);
      fading_mask_ &= ~level_bit_[*level];
      if (dense_bits_ == 0 && (*level + 1) * bits_ <= max_dense_bits) {
        dense_bits_ = (*level + 1) * bits_;
      }
    }
    all_dense_ = dense_bits_ == (top + 1) * bits_;
    rules_.resize(boundary);
    rules_.push_back({codes_mask(1), codes_mask(1), 0, level_bit_[ks[boundary]]});
    learn_codes(ks);
  }

  /// Whether the layout still suits `ks`, which may have gained codes and levels.
  [[nodiscard]] bool suits(const code_horizons& ks) const {
    return bits_ == ks.bits_per_code() && levels_ == ks.levels().size();
  }

  void learn_codes(const code_horizons& ks) {
    for (auto value = static_cast<code>(rules_.size()); value < ks.code_count(); ++value) {
      rules_.push_back({codes_mask(ks[value]), window_mask_, fading_mask_, level_bit_[ks[value]]});
    }
  }

  /// Counts the tails of the first `positions` codes. The rest of `run` is their look-ahead.
  void count(id_span run, std::size_t positions) {
    seen_ += positions;
    // The dense table waits until the log is long enough to repay clearing and scanning it.
    if (dense_.empty() && dense_bits_ != 0 && seen_ >= (std::size_t{1} << dense_bits_) / 8) {
      dense_.resize(std::size_t{1} << dense_bits_);
    }
    if (levels_ == 1) {
      scan(run, positions, one_level{bits_, rules_.data()});
    } else {
      scan(run, positions, many_levels{bits_, rules_.data(), tail_mask_.data()});
    }
  }

  void add(id_span tail, count_type count) {
    std::uint64_t word = 0;
    for (std::size_t i = tail.size(); i-- > 0;) {
      word = word << bits_ | tail[i];
    }
    sparse_.add(word, count);
  }

  void reserve(std::size_t more) { sparse_.reserve(sparse_.size() + more); }
  [[nodiscard]] std::size_t size_hint() const { return sparse_.size(); }

  /// Calls `visit(tail, count)`. A tail's count may come in parts.
  template <class Visit>
  void for_each(Visit visit) const {
    std::array<code, 64> tail{};
    const std::uint64_t one_code = codes_mask(1);
    const auto unpack = [&](std::uint64_t word, count_type count) {
      std::size_t length = 0;
      for (; word != 0; word >>= bits_) {
        tail[length++] = static_cast<code>(word & one_code);
      }
      visit(id_span(tail.data(), length), count);
    };
    sparse_.for_each(unpack);
    for (std::size_t word = 0; word < dense_.size(); ++word) {
      if (dense_[word] != 0) {
        unpack(word, dense_[word]);
      }
    }
  }

 private:
  static constexpr unsigned max_dense_bits = 21;
  static constexpr std::size_t batch = 1024;

  struct rule {
    std::uint64_t own_window;
    std::uint64_t kept_codes;
    std::uint64_t kept_sight;
    std::uint64_t level_bit;
  };

  struct one_level {
    unsigned bits;
    const rule* rules;
    std::uint64_t ahead = 0;

    std::uint64_t operator()(code value) {
      const std::uint64_t tail = ahead << bits | value;
      ahead = tail & rules[value].kept_codes;
      return tail;
    }
  };

  struct many_levels {
    unsigned bits;
    const rule* rules;
    const std::uint64_t* tail_masks;
    std::uint64_t ahead = 0;
    std::uint64_t in_sight = 1;  // Never 0, and this first bit fades before it can matter.

    std::uint64_t operator()(code value) {
      const rule& own = rules[value];
      const std::uint64_t codes = ahead << bits | value;
      const std::uint64_t tail = codes & (own.own_window | tail_masks[std::countr_zero(in_sight)]);
      ahead = codes & own.kept_codes;
      in_sight = (in_sight >> 1U & own.kept_sight) | own.level_bit;
      return tail;
    }
  };

  [[nodiscard]] std::uint64_t codes_mask(std::uint32_t codes) const {
    return ~std::uint64_t{0} >> (64 - codes * bits_);
  }

  /// The rare carries are out of the inner loop, which then needs no call and spills nothing.
  template <class Generate>
  [[gnu::always_inline]] void count_dense(std::size_t tails, Generate generate) {
    std::uint16_t* const dense = dense_.data();
    std::array<std::uint64_t, batch> carried;
    while (tails != 0) {
      std::uint64_t* carry = carried.data();
      std::size_t left = std::min(tails, batch);
      for (tails -= left; left != 0; --left) {
        if (const std::uint64_t tail = generate(); ++dense[tail] == 0) [[unlikely]] {
          *carry++ = tail;
        }
      }
      while (carry != carried.data()) {
        sparse_.add(*--carry, count_type{1} << 16U);
      }
    }
  }

  template <class Step>
  void scan(id_span run, std::size_t positions, Step step) {
    const code* at = run.data() + run.size();
    while (at != run.data() + positions) {
      step(*--at);
    }
    const std::size_t dense_size = dense_.size();
    if (all_dense_ && dense_size != 0) {
      count_dense(static_cast<std::size_t>(at - run.data()), [&] { return step(*--at); });
    }
    std::array<std::uint64_t, batch> short_tails;
    std::array<std::uint64_t, batch> long_tails;
    while (at != run.data()) {
      const std::size_t length = std::min(batch, static_cast<std::size_t>(at - run.data()));
      if (dense_size == 0 && sparse_.is_cached()) {
        sparse_.add_generated(length, [&] { return step(*--at); });
        continue;
      }
      std::size_t longs = 0;
      for (; dense_size == 0 && longs < length; ++longs) {
        long_tails[longs] = step(*--at);
      }
      for (std::size_t i = longs; i < length; ++i) {
        const std::uint64_t tail = step(*--at);
        short_tails[i - longs] = long_tails[longs] = tail;
        longs += static_cast<std::size_t>(tail >= dense_size);
      }
      count_dense(length - longs, [next = short_tails.data()]() mutable { return *next++; });
      sparse_.add_each({long_tails.data(), longs});
    }
  }

  unsigned bits_;
  std::size_t levels_;
  unsigned dense_bits_ = 0;
  bool all_dense_ = false;
  std::uint64_t window_mask_ = 0;
  std::uint64_t fading_mask_ = ~std::uint64_t{0};
  std::array<std::uint64_t, 64> tail_mask_{};  // By the lowest bit set in `in_sight`.
  std::array<std::uint64_t, 64> level_bit_{};  // By k.
  scratch<rule> rules_;
  scratch<std::uint16_t> dense_;  // Carries go to `sparse_`.
  word_counts sparse_;
  std::size_t seen_ = 0;
};

}  // namespace tracefold::detail
