#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/hashing.hpp>

namespace tracefold::io::detail {

/// Finds the id of a name of up to `8 * Words` bytes without a branch on its length: the name is
/// read as whole words, masked, and compared with a slot that holds it in place.
template <std::size_t Words>
class name_cache {
  struct alignas(Words == 2 ? 32 : 8) slot {
    std::array<std::uint64_t, Words> key{};
    std::uint32_t length = 0;
    event_id id = no_id;
  };

 public:
  static constexpr std::size_t longest = 8 * Words;

  /// A copy of what a look-up needs, which a loop can keep in registers. `add` outdates it.
  class view {
   public:
    explicit view(const name_cache& cache)
        : slots_(cache.slots_.data()), last_(cache.slots_.size() - 1) {}

    /// The id of `name`, or `no_id`. `longest` bytes from its start must be readable.
    [[nodiscard]] event_id find(std::string_view name) const {
      const auto key = key_of(name);
      for (std::size_t at = hash(key) & last_;; at = (at + 1) & last_) {
        const slot& entry = slots_[at];
        std::uint64_t difference = entry.length ^ name.size();
        for (std::size_t i = 0; i < Words; ++i) {
          difference |= entry.key[i] ^ key[i];
        }
        if (difference == 0 || entry.length == 0) [[likely]] {
          return entry.id;
        }
      }
    }

   private:
    const slot* slots_;
    std::size_t last_;
  };

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Remembers a name that is not empty and not yet here, unless it is too long.
  void add(std::string_view name, event_id id) {
    if (name.size() > longest) {
      return;
    }
    // A collision costs a mispredicted branch each time, so a table that is small stays sparse.
    if (++size_ * (slots_.size() < 32768 ? 32 : 3) > slots_.size()) {
      for (const slot& moved : std::exchange(slots_, std::vector<slot>(2 * slots_.size()))) {
        if (moved.length != 0) {
          place(moved);
        }
      }
    }
    place({key_of(name), static_cast<std::uint32_t>(name.size()), id});
  }

 private:
  static constexpr auto masks = [] {
    std::array<char, 2 * longest> bytes{};
    std::fill_n(bytes.begin(), longest, static_cast<char>(-1));
    return bytes;
  }();

  static std::array<std::uint64_t, Words> key_of(std::string_view name) {
    const char* mask = masks.data() + longest - std::min(name.size(), longest);
    std::array<std::uint64_t, Words> key{};
    for (std::size_t i = 0; i < Words; ++i) {
      std::uint64_t kept = 0;
      std::memcpy(&key[i], name.data() + 8 * i, 8);
      std::memcpy(&kept, mask + 8 * i, 8);
      key[i] &= kept;
    }
    return key;
  }

  static std::size_t hash(const std::array<std::uint64_t, Words>& key) {
    std::uint64_t mixed = key[0];
    for (std::size_t i = 1; i < Words; ++i) {
      mixed = std::rotl(mixed * tracefold::detail::golden_ratio, 29) + key[i];
    }
    mixed *= tracefold::detail::golden_ratio;
    return static_cast<std::size_t>(mixed >> 52U ^ mixed >> 32U);
  }

  void place(const slot& entry) {
    const std::size_t last = slots_.size() - 1;
    std::size_t at = hash(entry.key) & last;
    while (slots_[at].length != 0) {
      at = (at + 1) & last;
    }
    slots_[at] = entry;
  }

  std::vector<slot> slots_ = std::vector<slot>(512);
  std::size_t size_ = 0;
};

}  // namespace tracefold::io::detail
