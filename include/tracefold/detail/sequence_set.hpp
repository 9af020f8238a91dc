#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/tag_table.hpp>

namespace tracefold::detail {

using id_span = std::span<const std::uint32_t>;

inline bool same_ids(id_span one, id_span other) {
  return one.size() == other.size() &&
         (one.empty() || std::memcmp(one.data(), other.data(), one.size_bytes()) == 0);
}

/// A list of id sequences in one pool. A sequence that continues the one before it, shifted by
/// one place, shares its storage: n sliding windows of length k take n + k ids, not n * k.
class sequence_store {
 public:
  struct extent {
    std::size_t offset;
    std::size_t length;
  };

  sequence_store() = default;
  explicit sequence_store(const memory_source& memory) : pool_(memory), extents_(memory) {}

  void push_back(id_span sequence) {
    std::size_t offset = extents_.empty() ? 0 : std::min(extents_.back().offset + 1, pool_.size());
    std::size_t shared = std::min(pool_.size() - offset, sequence.size());
    if (!std::equal(sequence.data(), sequence.data() + shared, pool_.data() + offset)) {
      offset = pool_.size();
      shared = 0;
    }
    pool_.append(sequence.data() + shared, sequence.data() + sequence.size());
    extents_.push_back({offset, sequence.size()});
  }

  [[nodiscard]] id_span operator[](std::size_t i) const {
    return {pool_.data() + extents_[i].offset, extents_[i].length};
  }
  [[nodiscard]] std::size_t size() const { return extents_.size(); }
  [[nodiscard]] id_span pool() const { return pool_; }
  [[nodiscard]] scratch<std::uint32_t> take_pool() && { return std::move(pool_); }
  [[nodiscard]] extent extent_of(std::size_t i) const { return extents_[i]; }

 private:
  scratch<std::uint32_t> pool_;
  scratch<extent> extents_;
};

/// A polynomial in `golden_ratio`, so that a window's hash follows from two suffix hashes.
inline std::uint64_t sequence_hash(id_span sequence) {
  std::uint64_t hash = 0;
  for (std::size_t i = sequence.size(); i-- > 0;) {
    hash = hash * golden_ratio + sequence[i] + 1;
  }
  return hash;
}

/// Numbers distinct id sequences from 0. Equality is decided on the ids, never on the hash.
class sequence_set {
 public:
  sequence_set() = default;
  explicit sequence_set(const memory_source& memory) : ids_(memory), store_(memory) {}

  /// The sequence's number, and whether it is new.
  std::pair<std::uint32_t, bool> intern(id_span sequence) {
    return intern(sequence, sequence_hash(sequence));
  }

  /// The same, for a caller who knows `sequence_hash(sequence)`.
  std::pair<std::uint32_t, bool> intern(id_span sequence, std::uint64_t hash) {
    const auto fresh = static_cast<std::uint32_t>(size());
    const std::uint32_t id =
        ids_.find_or_add(tag_table::tag_of(hash), fresh,
                         [&](std::uint32_t known) { return same_ids(store_[known], sequence); });
    return {id == fresh ? append(sequence) : id, id == fresh};
  }

  /// Numbers a sequence that the caller finds by other means. `intern` will not find it.
  std::uint32_t append(id_span sequence) {
    require_room<std::uint32_t>(2 * (size() + 1), "sequences");
    store_.push_back(sequence);
    return static_cast<std::uint32_t>(size() - 1);
  }

  void prefetch_slot(std::uint64_t hash) const { ids_.prefetch(tag_table::tag_of(hash)); }

  [[nodiscard]] id_span operator[](std::size_t id) const { return store_[id]; }
  [[nodiscard]] std::size_t size() const { return store_.size(); }
  [[nodiscard]] const sequence_store& store() const { return store_; }

 private:
  tag_table ids_;
  sequence_store store_;
};

}  // namespace tracefold::detail
