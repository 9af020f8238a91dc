#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <tracefold/automata/graph.hpp>
#include <tracefold/core/scratch.hpp>
#include <tracefold/core/sequence_set.hpp>
#include <tracefold/tails/tail_counts.hpp>

namespace tracefold::detail {

/// An mk-Tails model over ids. The window of state s is `windows[s]` of `pool`.
struct tail_graph {
  graph_draft draft;
  scratch<code> pool;
  scratch<sequence_store::extent> windows;
};

/// Turns each tail into a transition between its two windows, and numbers the states in their
/// windows' order. It sorts instead of looking windows up, which keeps to the cache.
class tail_graph_builder {
 public:
  explicit tail_graph_builder(const code_horizons& ks)
      : ks_(ks), bits_(ks.bits_per_code()), packed_(*ks.levels().rbegin() <= 64 / bits_) {}

  /// Event `i` of `counts` becomes event `renamed[i]`, which is how `ks` knows it.
  tail_graph build(const tail_counts& counts, std::span<const event_id> renamed) {
    links_.reserve(counts.size_hint());
    std::vector<code> codes;
    counts.for_each([&](id_span tail, count_type count) {
      rename_codes(tail, renamed, codes);
      const id_span run = codes;
      const std::uint64_t source = run.front() == boundary ? before_start : name(ks_.window(run));
      links_.push_back({source, name(ks_.window(run.subspan(1))), count});
    });
    if (!packed_) {
      rank_wide_windows();
    }
    number_targets();
    connect_sources();
    return std::move(built_);
  }

 private:
  /// A transition between windows, each named by a word that sorts as the window does.
  struct link {
    std::uint64_t source;
    std::uint64_t target;
    count_type count;
  };
  static constexpr std::uint64_t before_start = 0;

  /// The first codes of a window, the first one highest.
  [[nodiscard]] std::uint64_t pack(id_span window) const {
    std::uint64_t word = 0;
    unsigned shift = 64;
    for (std::size_t i = 0; i < window.size() && shift >= bits_; ++i) {
      word |= std::uint64_t{window[i]} << (shift -= bits_);
    }
    return word;
  }

  std::uint64_t name(id_span window) {
    return packed_ ? pack(window) : wide_.intern(window).first + 1;
  }

  /// Renames windows that are too wide for a word by their place in order, from 1.
  void rank_wide_windows() {
    scratch<std::pair<std::uint64_t, state_id>> order(wide_.size());
    for (state_id number = 0; number < order.size(); ++number) {
      order[number] = {pack(wide_[number]), number};
    }
    boost::sort::pdqsort(order.begin(), order.end(), [this](const auto& left, const auto& right) {
      return left.first != right.first
                 ? left.first < right.first
                 : std::ranges::lexicographical_compare(wide_[left.second], wide_[right.second]);
    });
    scratch<state_id> rank(order.size() + 1);
    for (const auto& [prefix, number] : order) {
      built_.windows.push_back(wide_.store().extent_of(number));
      rank[number + 1] = static_cast<state_id>(built_.windows.size());
    }
    for (link& step : links_) {
      step = {rank[step.source], rank[step.target], step.count};
    }
    built_.pool.assign(wide_.store().pool().begin(), wide_.store().pool().end());
    wide_ = {};
  }

  void sort_links(std::uint64_t link::* end) {
    boost::sort::pdqsort_branchless(
        links_.begin(), links_.end(),
        [end](const link& left, const link& right) { return left.*end < right.*end; });
  }

  /// Every state is the target of some link, if only of one from before the start.
  void number_targets() {
    sort_links(&link::target);
    for (link& step : links_) {
      if (names_.empty() || names_.back() != step.target) {
        names_.push_back(step.target);
      }
      step.target = names_.size() - 1;
    }
    require_room<state_id>(names_.size(), "states");
    built_.draft.states = names_.size();
    for (std::size_t state = 0; packed_ && state < names_.size(); ++state) {
      const std::size_t offset = built_.pool.size();
      for (std::uint64_t word = names_[state]; word != 0; word <<= bits_) {
        built_.pool.push_back(static_cast<code>(word >> (64 - bits_)));
      }
      built_.windows.push_back({offset, built_.pool.size() - offset});
    }
  }

  void connect_sources() {
    sort_links(&link::source);
    built_.draft.edges.reserve(links_.size());
    state_id source = 0;
    for (const link& step : links_) {
      const auto target = static_cast<state_id>(step.target);
      if (step.source == before_start) {
        built_.draft.initial.push_back({target, step.count});
        // The boundary has the lowest code, so state 0 is where each of these traces ends.
        built_.draft.accepting.push_back({0, step.count});
        continue;
      }
      while (names_[source] != step.source) {
        require(++source < names_.size(), "the table lacks some of its entries");
      }
      built_.draft.edges.push_back(
          {source, id_of(built_.pool[built_.windows[source].offset]), target, step.count});
    }
    links_ = {};
  }

  const code_horizons& ks_;
  unsigned bits_;
  bool packed_;
  sequence_set wide_;
  scratch<link> links_;
  scratch<std::uint64_t> names_;
  tail_graph built_;
};

}  // namespace tracefold::detail
