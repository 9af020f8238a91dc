#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/load_ahead.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// A hash table of the ids of things that are stored elsewhere. A slot keeps 32 bits of the hash,
/// so neither a miss nor growing reads the things, and it can be loaded ahead.
class tag_table {
 public:
  tag_table() : tag_table(memory_source()) {}
  explicit tag_table(const memory_source& memory) : slots_(memory, 64) {}

  static std::uint32_t tag_of(std::uint64_t hash) { return high_id(scramble(hash)); }

  /// The id under `tag` that `is_equal(id)` accepts. If there is none, it files and returns
  /// `fresh`.
  template <class IsEqual>
  std::uint32_t find_or_add(std::uint32_t tag, std::uint32_t fresh, IsEqual is_equal) {
    std::size_t at = home(tag);
    for (; slots_[at].id != no_id; at = after(at)) {
      if (slots_[at].tag == tag && is_equal(slots_[at].id)) {
        return slots_[at].id;
      }
    }
    slots_[at] = {tag, fresh};
    ++size_;
    make_room(0);
    return fresh;
  }

  void prefetch(std::uint32_t tag) const { load_ahead(&slots_[home(tag)]); }

  void make_room(std::size_t more) {
    if (2 * (size_ + more) > slots_.size()) [[unlikely]] {
      grow(std::bit_ceil(2 * (size_ + more)));
    }
  }

 private:
  struct slot {
    std::uint32_t tag = 0;
    std::uint32_t id = no_id;
  };

  [[nodiscard]] std::size_t home(std::uint32_t tag) const {
    return static_cast<std::size_t>(std::uint64_t{tag} * slots_.size() >> 32U);
  }
  [[nodiscard]] std::size_t after(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }

  void grow(std::size_t count) {
    scratch<slot> old(slots_.memory(), count);
    old.swap(slots_);
    for (const slot& moved : old) {
      if (moved.id != no_id) {
        std::size_t at = home(moved.tag);
        while (slots_[at].id != no_id) {
          at = after(at);
        }
        slots_[at] = moved;
      }
    }
  }

  scratch<slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace tracefold::detail
