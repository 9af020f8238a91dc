#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <tracefold/automata/detail/block_labels.hpp>
#include <tracefold/automata/graph_draft.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/detail/load_ahead.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/tag_table.hpp>
#include <tracefold/detail/word_sort.hpp>

namespace tracefold::detail {

/// Merges blocks with equal pasts, from single states upwards. A block's past is the set of its
/// incoming (block, event) pairs. A round looks only at blocks whose past a merge has changed.
template <class Graph>
class past_coarsening {
 public:
  explicit past_coarsening(const Graph& structure)
      : graph_(structure),
        leader_(identity_labels(structure.state_count())),
        next_member_(leader_),
        block_size_(structure.state_count(), 1),
        stale_(structure.state_count(), 1),
        pasts_(structure.state_count()) {
    collect_pasts();
  }

  block_labels run(const run_control& control) {
    scratch<state_id> round = leader_;
    std::uint64_t step = 0;
    while (!round.empty()) {
      filed_.make_room(round.size());
      for (std::size_t first = 0; first < round.size(); first += batch) {
        if (!control.proceed_cheaply({"reducing", step})) {
          return {std::move(leader_), stop_reason::cancelled};
        }
        step += batch;
        file_batch(round.data() + first, std::min(batch, round.size() - first));
      }
      round.swap(next_round_);
      next_round_.clear();
    }
    return {std::move(leader_)};
  }

 private:
  static constexpr std::size_t batch = 32;

  struct extent {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
  };

  void collect_pasts() {
    for (const auto& step : graph_.arcs()) {
      ++pasts_[step.target].last;
    }
    std::uint32_t total = 0;
    for (extent& past : pasts_) {
      past.first = total;
      total += std::exchange(past.last, total);
    }
    arrivals_.resize(total);
    graph_.for_each_edge([this](const edge& step) {
      arrivals_[pasts_[step.target].last++] = join_ids(step.source, step.event);
    });
  }

  [[nodiscard]] std::span<std::uint64_t> past(state_id state) {
    return {arrivals_.data() + pasts_[state].first, arrivals_.data() + pasts_[state].last};
  }

  /// Rewrites the past of `state` over today's blocks, as a sorted set, and hashes it.
  std::uint32_t refresh(state_id state) {
    auto arrivals = past(state);
    bool changed = false;
    for (std::uint64_t& arrival : arrivals) {
      const std::uint64_t now = join_ids(leader_[high_id(arrival)], low_id(arrival));
      changed |= now != std::exchange(arrival, now);
    }
    if (changed && arrivals.size() > 1) {
      sort_by_word(arrivals.data(), arrivals.size(), [](std::uint64_t word) { return word; });
      pasts_[state].last -= static_cast<std::uint32_t>(std::ranges::unique(arrivals).size());
    }
    std::uint64_t hash = graph_.is_initial(state) ? 1 : 0;
    for (const std::uint64_t arrival : past(state)) {
      hash += scramble(arrival + golden_ratio);
    }
    return tag_table::tag_of(hash);
  }

  /// Loads the slots of several states before it needs any. A past that a merge outdates meanwhile
  /// comes up again in the next round.
  void file_batch(const state_id* states, std::size_t count) {
    std::array<state_id, batch> leaders;
    std::array<std::uint32_t, batch> tags;
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
      load_ahead(arrivals_.data() + pasts_[states[i]].first);
    }
    for (std::size_t i = 0; i < count; ++i) {
      stale_[states[i]] = 0;
      if (leader_[states[i]] == states[i]) {
        leaders[found] = states[i];
        filed_.prefetch(tags[found++] = refresh(states[i]));
      }
    }
    for (std::size_t i = 0; i < found; ++i) {
      file(leaders[i], tags[i]);
    }
  }

  /// Enters `state` in the table under its past, or merges it with the block found there.
  /// Outdated entries do no harm, since pasts are compared in full.
  void file(state_id state, std::uint32_t tag) {
    const state_id twin = filed_.find_or_add(tag, state, [&](state_id other) {
      return graph_.is_initial(other) == graph_.is_initial(state) &&
             std::ranges::equal(past(other), past(state));
    });
    merge(leader_[twin], leader_[state]);
  }

  void merge(state_id kept, state_id lost) {
    if (kept == lost) {
      return;
    }
    if (block_size_[kept] < block_size_[lost]) {
      std::swap(kept, lost);
    }
    block_size_[kept] += block_size_[lost];
    state_id member = lost;
    do {
      leader_[member] = kept;
      for (const auto& step : graph_.arcs(member)) {
        revisit(leader_[step.target]);
      }
      member = next_member_[member];
    } while (member != lost);
    std::swap(next_member_[kept], next_member_[lost]);
    if (stale_[lost] != 0) {
      revisit(kept);
    }
  }

  void revisit(state_id state) {
    if (stale_[state] == 0) {
      stale_[state] = 1;
      next_round_.push_back(state);
    }
  }

  const Graph& graph_;
  scratch<state_id> leader_;
  scratch<state_id> next_member_;  // Each block is a ring.
  scratch<std::uint32_t> block_size_;
  scratch<std::uint8_t> stale_;
  scratch<state_id> next_round_;
  scratch<extent> pasts_;
  scratch<std::uint64_t> arrivals_;
  tag_table filed_;
};

}  // namespace tracefold::detail
