#pragma once

// Keeps the library's own header, for its `sequence_store`, but not its set.
#define sequence_set own_sequence_set
#include_next <tracefold/detail/sequence_set.hpp>
#undef sequence_set

#include <ranges>
#include <vector>

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

namespace tracefold::detail {

/// `sequence_set` as a `boost::unordered_flat_map` with a vector for each sequence.
class sequence_set {
 public:
  explicit sequence_set(const memory_source& /*memory*/) {}
  sequence_set() = default;

  std::pair<std::uint32_t, bool> intern(id_span sequence, std::uint64_t /*hash*/ = 0) {
    const auto found = ids_.find(sequence);
    if (found != ids_.end()) {
      return {found->second, false};
    }
    const std::uint32_t id = append(sequence);
    ids_.emplace((*this)[id], id);
    return {id, true};
  }
  std::uint32_t append(id_span sequence) {
    ids_held_ += sequences_.emplace_back(sequence.begin(), sequence.end()).size();
    return static_cast<std::uint32_t>(size() - 1);
  }
  void prefetch_slot(std::uint64_t /*hash*/) const {}
  id_span operator[](std::size_t id) const { return sequences_[id]; }
  std::size_t size() const { return sequences_.size(); }
  const sequence_set& store() const { return *this; }
  auto pool() const { return std::views::iota(std::size_t{0}, ids_held_); }

 private:
  struct by_ids {
    std::size_t operator()(id_span ids) const { return boost::hash_range(ids.begin(), ids.end()); }
    bool operator()(id_span one, id_span other) const { return same_ids(one, other); }
  };

  std::vector<std::vector<std::uint32_t>> sequences_;
  boost::unordered_flat_map<id_span, std::uint32_t, by_ids, by_ids> ids_;
  std::size_t ids_held_ = 0;
};

}  // namespace tracefold::detail
