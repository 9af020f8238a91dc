#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/load_ahead.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// Counts 64-bit words other than 0. Unlike `boost::unordered_flat_map`, it takes them in batches
/// and loads their slots ahead. A slot has 16 bits of the count, so more of them stay in cache.
class word_counts {
 public:
  explicit word_counts(const memory_source& memory = {}) : slots_(memory, 64) {}

  void add(std::uint64_t word, count_type count) {
    reserve(size_ + 1);
    slot& found = probing().find(word, size_);
    count += found.count;
    found.count = static_cast<std::uint16_t>(count);
    if (count >= carry) {
      carries_[word] += count - found.count;
    }
  }

  /// Counts each word once.
  void add_each(std::span<const std::uint64_t> words) {
    constexpr std::size_t lead = 32;
    const std::uint64_t* next = words.data();
    std::size_t left = words.size();
    if (!is_cached() && left > lead) {
      const probe table = prepare(left);
      for (const std::uint64_t word : words.first(lead)) {
        load_ahead(table.slots + table.home(word));
      }
      for (; left > lead; --left) {
        load_ahead(table.slots + table.home(next[lead]));
        increment(table, *next++);
      }
    }
    add_generated(left, [&] { return *next++; });
  }

  /// Counts `words` results of `generate()`. For a cached table this beats making a batch first.
  template <class Generate>
  [[gnu::always_inline]] void add_generated(std::size_t words, Generate generate) {
    const probe table = prepare(words);
    for (; words != 0; --words) {
      increment(table, generate());
    }
  }

  [[nodiscard]] bool is_cached() const { return slots_.size() <= cached_slots; }

  void reserve(std::size_t words) {
    // A small table is kept sparse, since there a collision costs more than the memory.
    std::size_t slots = slots_.size();
    while (words * (slots < cached_slots        ? 32
                    : slots < 4 * cached_slots  ? 8
                    : slots < 32 * cached_slots ? 4
                                                : 3) >
           2 * slots) {
      slots *= 2;
    }
    if (slots != slots_.size()) {
      size_ = 0;
      for (const slot& moved : std::exchange(slots_, scratch<slot>(slots_.memory(), slots))) {
        if (moved.word() != 0) {
          probing().find(moved.word(), size_).count = moved.count;
        }
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Calls `visit(word, count)`. A word's count may come in two parts.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const slot& entry : slots_) {
      if (entry.count != 0) {
        visit(entry.word(), entry.count);
      }
    }
    for (const auto& [word, count] : carries_) {
      visit(word, count);
    }
  }

 private:
  static constexpr std::size_t cached_slots = 1U << 17U;
  static constexpr count_type carry = 1U << 16U;

  struct slot {
    std::array<std::uint16_t, 4> halves{};
    std::uint16_t count = 0;

    [[nodiscard]] std::uint64_t word() const { return std::bit_cast<std::uint64_t>(halves); }
  };

  /// What a look-up needs, as a copy that a loop can keep in registers.
  struct probe {
    slot* slots;
    std::size_t last;
    int shift;

    [[nodiscard]] std::size_t home(std::uint64_t word) const {
      return static_cast<std::size_t>(word * golden_ratio >> shift);
    }

    /// The slot of `word`, which is claimed and counted in `size` if there is none yet.
    slot& find(std::uint64_t word, std::size_t& size) const {
      std::size_t at = home(word);
      while (slots[at].word() != word) [[unlikely]] {
        if (slots[at].word() == 0) {
          std::memcpy(slots[at].halves.data(), &word, sizeof word);
          ++size;
          break;
        }
        at = (at + 1) & last;
      }
      return slots[at];
    }
  };

  probe probing() {
    return {slots_.data(), slots_.size() - 1, 64 - std::countr_zero(slots_.size())};
  }

  probe prepare(std::size_t more) {
    reserve(size_ + more < slots_.size() ? size_ : size_ + more);
    return probing();
  }

  void increment(const probe& table, std::uint64_t word) {
    if (++table.find(word, size_).count == 0) [[unlikely]] {
      add_carry(word);
    }
  }

  [[gnu::noinline]] void add_carry(std::uint64_t word) { carries_[word] += carry; }

  scratch<slot> slots_;
  boost::unordered_flat_map<std::uint64_t, count_type> carries_;
  std::size_t size_ = 0;
};

}  // namespace tracefold::detail
