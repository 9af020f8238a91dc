#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/tails/detail/packed_tails.hpp>
#include <tracefold/tails/detail/tail_codes.hpp>
#include <tracefold/tails/detail/wide_tails.hpp>

namespace tracefold::detail {

/// How often each tail occurs. Tails are packed while they fit, and repacked as codes are added.
class tail_counts {
 public:
  tail_counts(code_horizons ks, const memory_source& memory)
      : ks_(std::move(ks)), memory_(memory), wide_(memory) {
    lay_out();
  }

  [[nodiscard]] const memory_source& memory() const { return memory_; }

  [[nodiscard]] const code_horizons& ks() const { return ks_; }

  void add_code(std::size_t k) {
    ks_.add(k);
    if (packed_ && packed_->suits(ks_)) {
      packed_->learn_codes(ks_);
    } else if (packed_) {
      const packed_tails old = std::move(*packed_);
      lay_out();
      reserve(old.size_hint());
      old.for_each([this](id_span tail, count_type count) { add(tail, count); });
    }
  }

  /// Counts each position of `pending` whose tail is known, and removes it.
  template <class Codes>
  void drain(Codes& pending) {
    std::size_t positions = pending.size() - 1;
    while (positions > 0 && pending.size() - positions < ks_.max_k() &&
           pending[positions] != boundary) {
      --positions;
    }
    const id_span run(pending.data(), pending.size());
    if (packed_) {
      packed_->count(run, positions);
    } else {
      wide_.count(run, positions, ks_, [](std::uint32_t /*tail*/) {});
    }
    pending.erase(pending.begin(), pending.begin() + static_cast<std::ptrdiff_t>(positions));
  }

  /// Adds the counts of `other`, whose event `i` is event `renamed[i]` here.
  void merge(const tail_counts& other, std::span<const event_id> renamed) {
    reserve(other.size_hint());
    std::vector<code> codes;
    other.for_each([&](id_span tail, count_type count) {
      rename_codes(tail, renamed, codes);
      add(codes, count);
    });
  }

  void add(id_span tail, count_type count) {
    if (packed_) {
      packed_->add(tail, count);
    } else {
      wide_.add(tail, count);
    }
  }

  /// Calls `visit(tail, count)` in no set order. A tail's count may come in parts.
  template <class Visit>
  void for_each(Visit visit) const {
    if (packed_) {
      packed_->for_each(visit);
    } else {
      wide_.for_each(visit);
    }
  }

  [[nodiscard]] std::size_t size_hint() const {
    return packed_ ? packed_->size_hint() : wide_.size_hint();
  }

 private:
  void lay_out() {
    packed_.reset();
    if (packed_tails::fits(ks_)) {
      packed_.emplace(ks_, memory_);
    }
  }

  void reserve(std::size_t more) {
    if (packed_) {
      packed_->reserve(more);
    }
  }

  code_horizons ks_;
  memory_source memory_;
  std::optional<packed_tails> packed_;
  wide_tails wide_;
};

}  // namespace tracefold::detail
