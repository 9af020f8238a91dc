#pragma once

#include <tracefold/core/alphabet.hpp>

namespace tracefold::io::detail {

/// `name_cache` as an `alphabet`, which is a `boost::unordered_flat_map` that is searched by view.
template <std::size_t Words>
class name_cache {
 public:
  static constexpr std::size_t longest = 1U << 20U;

  struct view {
    explicit view(const name_cache& viewed) : cache(&viewed) {}
    event_id find(std::string_view name) const {
      const event_id place = cache->names_.id_of(name);
      return place == no_id ? no_id : cache->ids_[place];
    }
    const name_cache* cache;
  };

  std::size_t size() const { return ids_.size(); }
  void add(std::string_view name, event_id id) {
    names_.intern(name);
    ids_.push_back(id);
  }

 private:
  alphabet<std::string> names_;
  std::vector<event_id> ids_;
};

}  // namespace tracefold::io::detail
