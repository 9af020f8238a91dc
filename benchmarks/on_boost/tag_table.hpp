#pragma once

#include <boost/unordered/unordered_flat_set.hpp>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/load_ahead.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// `tag_table` as a `boost::unordered_flat_set`, which cannot load a slot ahead.
class tag_table {
 public:
  tag_table() = default;
  explicit tag_table(const memory_source& /*memory*/) {}
  static std::uint32_t tag_of(std::uint64_t hash) { return high_id(scramble(hash)); }

  template <class IsEqual>
  std::uint32_t find_or_add(std::uint32_t tag, std::uint32_t fresh, IsEqual is_equal) {
    const auto found = slots_.find(query<IsEqual>{tag, is_equal});
    return found != slots_.end() ? found->id : slots_.insert({tag, fresh}).first->id;
  }
  void prefetch(std::uint32_t /*tag*/) const {}
  void make_room(std::size_t more) { slots_.reserve(slots_.size() + more); }

 private:
  struct slot {
    std::uint32_t tag;
    std::uint32_t id;
  };
  template <class IsEqual>
  struct query {
    std::uint32_t tag;
    IsEqual& is_equal;
  };
  struct by_tag {
    using is_transparent = void;
    std::size_t operator()(const auto& one) const { return one.tag; }
    bool operator()(const slot& one, const slot& other) const { return one.id == other.id; }
    bool operator()(const auto& one, const slot& other) const {
      return one.tag == other.tag && one.is_equal(other.id);
    }
  };

  boost::unordered_flat_set<slot, by_tag, by_tag, huge_page_allocator<slot>> slots_;
};

}  // namespace tracefold::detail
