#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/sequence_set.hpp>
#include <tracefold/tails/detail/tail_codes.hpp>

namespace tracefold::detail {

/// Counts tails of any length, exactly: a rolling hash finds a tail, and its codes confirm it.
class wide_tails {
 public:
  explicit wide_tails(const memory_source& memory = {}) : tails_(memory), counts_(memory) {}

  /// Counts the tails of the first `positions` codes. The rest of `run` is their look-ahead.
  /// Calls `on_tail(number)` for each position. Distinct tails are numbered from 0 as they appear.
  template <class OnTail>
  void count(id_span run, std::size_t positions, const code_horizons& ks, OnTail on_tail) {
    lengths_.resize(run.size() + 1);
    limits_.resize(run.size());
    ks.measure_windows(run, lengths_);
    suffix_hashes_.clear();
    suffix_hashes_.resize(run.size() + 1);
    std::size_t to_boundary = 1;  // The codes after position i, up to and with the next boundary.
    for (std::size_t i = run.size(); i-- > 0;) {
      suffix_hashes_[i] = suffix_hashes_[i + 1] * golden_ratio + run[i] + 1;
      lengths_[i + 1] = std::min(lengths_[i + 1], to_boundary);
      to_boundary = run[i] == boundary ? 1 : to_boundary + 1;
      limits_[i] = to_boundary;
    }
    for (std::size_t i = 0; i < positions; ++i) {
      lengths_[i] = std::max(std::min<std::size_t>(ks[run[i]], limits_[i]), lengths_[i + 1] + 1);
      while (powers_.size() <= lengths_[i]) {
        powers_.push_back(powers_.back() * golden_ratio);
      }
      suffix_hashes_[i] -= suffix_hashes_[i + lengths_[i]] * powers_[lengths_[i]];
    }
    constexpr std::size_t lead = 16;
    for (std::size_t i = 0; i < positions; ++i) {
      tails_.prefetch_slot(suffix_hashes_[std::min(i + lead, positions)]);
      on_tail(add(run.subspan(i, lengths_[i]), suffix_hashes_[i], 1));
    }
  }

  void add(id_span tail, count_type count) { add(tail, sequence_hash(tail), count); }

  [[nodiscard]] std::size_t size_hint() const { return counts_.size(); }

  /// Calls `visit(tail, count)`.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      visit(tails_[i], counts_[i]);
    }
  }

 private:
  std::uint32_t add(id_span tail, std::uint64_t hash, count_type count) {
    const auto [number, fresh] = tails_.intern(tail, hash);
    if (fresh) {
      counts_.push_back(0);
    }
    counts_[number] += count;
    return number;
  }

  sequence_set tails_;
  scratch<count_type> counts_;
  scratch<std::size_t> lengths_;
  scratch<std::size_t> limits_;
  scratch<std::uint64_t> suffix_hashes_;
  scratch<std::uint64_t> powers_ = scratch<std::uint64_t>(1, 1);
};

}  // namespace tracefold::detail
