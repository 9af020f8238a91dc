#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// Blocks of states that split in time proportional to the states marked (Valmari, 2009).
/// The smaller half of a split block takes the next free number.
class refinable_partition {
 public:
  /// Block 0 holds the states that are not `alone`, and each of the others follows in its own.
  explicit refinable_partition(const std::vector<bool>& alone)
      : order_(alone.size()), places_(alone.size()) {
    blocks_.reserve(alone.size() + 1);
    blocks_.resize(1);
    std::uint32_t together = 0;
    auto apart = static_cast<std::uint32_t>(alone.size());
    for (state_id state = 0; state < alone.size(); ++state) {
      places_[state] = alone[state] ? place{block_count(), --apart} : place{0, together++};
      order_[places_[state].position] = state;
      if (alone[state]) {
        blocks_.push_back({apart, apart, apart + 1});
      }
    }
    blocks_[0] = {0, 0, together};
  }

  [[nodiscard]] state_id block_count() const { return static_cast<state_id>(blocks_.size()); }
  [[nodiscard]] state_id block_of(state_id state) const { return places_[state].block; }
  [[nodiscard]] std::span<const state_id> members(state_id number) const {
    return {order_.data() + blocks_[number].first, order_.data() + blocks_[number].last};
  }

  /// Marks a state that is not yet marked.
  void mark(state_id state) {
    place& here = places_[state];
    block& home = blocks_[here.block];
    if (home.unmarked == home.first) {
      touched_.push_back(here.block);
    }
    const state_id displaced = order_[home.unmarked];
    order_[here.position] = displaced;
    places_[displaced].position = here.position;
    order_[home.unmarked] = state;
    here.position = home.unmarked++;
  }

  /// Parts the marked states of each block from the rest, and clears the marks.
  /// Calls `on_alone(state)` for each state that is left alone in its block.
  template <class OnAlone>
  void split(OnAlone on_alone) {
    for (const state_id number : touched_) {
      const auto [first, middle, last] = blocks_[number];
      if (middle == last) {
        blocks_[number].unmarked = first;
        continue;
      }
      block larger{first, first, middle};
      block smaller{middle, middle, last};
      if (middle - first <= last - middle) {
        std::swap(larger, smaller);
      }
      for (std::uint32_t i = smaller.first; i < smaller.last; ++i) {
        places_[order_[i]].block = block_count();
      }
      blocks_[number] = larger;
      blocks_.push_back(smaller);
      for (const block& half : {smaller, larger}) {
        if (half.last - half.first == 1) {
          on_alone(order_[half.first]);
        }
      }
    }
    touched_.clear();
  }

 private:
  struct place {
    state_id block;
    std::uint32_t position;
  };
  /// A run of `order_` whose marked states come first.
  struct block {
    std::uint32_t first;
    std::uint32_t unmarked;
    std::uint32_t last;
  };

  scratch<state_id> order_;
  scratch<place> places_;
  scratch<block> blocks_;
  std::vector<state_id> touched_;
};

}  // namespace tracefold::detail
