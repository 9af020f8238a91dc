#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include <tracefold/automata/detail/block_labels.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/core/detail/owning_view.hpp>
#include <tracefold/core/detail/stored_widths.hpp>
#include <tracefold/core/error.hpp>
#include <tracefold/core/ids.hpp>
#include <tracefold/core/limits.hpp>
#include <tracefold/core/storage.hpp>
#include <tracefold/detail/counting_sort.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/storage.hpp>

namespace tracefold {

/// Groups the states 0 to n - 1 into blocks. Blocks are numbered in the order of their least
/// states, so partitions that group alike compare equal.
template <index_choice Index = state_id, class Allocator = default_allocator>
class partition {
  using stored_state = detail::stored_state<Index>;

 public:
  /// States with equal `labels` share a block. Each label must be below n. Takes O(n).
  explicit partition(std::span<const state_id> labels, stop_reason reason = stop_reason::finished,
                     const Allocator& allocator = {})
      : block_of_(labels.size(), allocator),
        members_(labels.size(), allocator),
        starts_(allocator),
        stopped_(reason) {
    detail::require_room<stored_state>(labels.size(), "states");
    detail::scratch<state_id> blocks(labels.data(), labels.data() + labels.size());
    starts_.resize(std::size_t{detail::number_blocks(blocks)} + 2);
    const detail::counting_sort by_block({starts_.data(), starts_.size()});
    for (std::size_t state = 0; state < labels.size(); ++state) {
      block_of_[state] = static_cast<stored_state>(blocks[state]);
      by_block.count(blocks[state]);
    }
    by_block.start_placing();
    for (std::size_t state = 0; state < labels.size(); ++state) {
      members_[by_block.place(blocks[state])] = static_cast<stored_state>(state);
    }
    starts_.pop_back();
  }

  [[nodiscard]] std::size_t state_count() const { return block_of_.size(); }
  [[nodiscard]] std::size_t block_count() const { return starts_.size() - 1; }
  [[nodiscard]] state_id block_of(state_id state) const {
    return static_cast<state_id>(block_of_[state]);
  }

  /// The states of one block, in rising order.
  [[nodiscard]] std::span<const stored_state> block(state_id number) const& {
    return {members_.data() + starts_[number], members_.data() + starts_[number + 1]};
  }

  /// A copy of them, for a temporary partition.
  [[nodiscard]] std::vector<stored_state> block(state_id number) const&& {
    return {block(number).begin(), block(number).end()};
  }

  /// A lazy view of all blocks.
  [[nodiscard]] auto blocks() const& {
    return ranges::views::iota(state_id{0}, static_cast<state_id>(block_count())) |
           ranges::views::transform([this](state_id number) { return block(number); });
  }

  /// The same for a temporary, of which the view keeps a copy.
  [[nodiscard]] auto blocks() const&& {
    return detail::owning_view(*this, [](const auto& kept) { return kept.blocks(); });
  }

  /// After a cancelled reduction the blocks still keep the language, but may be finer than needed.
  [[nodiscard]] stop_reason stopped() const { return stopped_; }

  friend bool operator==(const partition& left, const partition& right) {
    return left.block_of_ == right.block_of_;
  }

 private:
  detail::storage<stored_state, Allocator> block_of_;
  detail::storage<stored_state, Allocator> members_;
  detail::storage<state_id, Allocator> starts_;
  stop_reason stopped_;
};

}  // namespace tracefold
