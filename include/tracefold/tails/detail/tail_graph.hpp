#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/automata/graph.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/sequence_ranks.hpp>
#include <tracefold/detail/word_sort.hpp>
#include <tracefold/tails/detail/tail_counts.hpp>

namespace tracefold::detail {

/// An mk-Tails model over ids. The window of state s is `windows[s]` of `pool`.
struct tail_graph {
  graph<> structure;
  scratch<code> pool;
  scratch<sequence_store::extent> windows;
  bool has_one_k = false;
};

/// Turns each tail into a transition between its two windows, and numbers the states in their
/// windows' order. It sorts instead of looking windows up, which keeps to the cache.
class tail_graph_builder {
 public:
  explicit tail_graph_builder(const code_horizons& ks)
      : ks_(ks), bits_(ks.bits_per_code()), packed_(ks.top_level() <= 64 / bits_) {}

  /// Event `i` of `counts` becomes event `renamed[i]`, which is how `ks` knows it.
  tail_graph build(const tail_counts& counts, std::span<const event_id> renamed) {
    links_ = scratch<link>(counts.memory());
    links_.reserve(counts.size_hint());
    std::vector<code> codes;
    counts.for_each([&](id_span tail, count_type count) {
      rename_codes(tail.first(std::min<std::size_t>(tail.size(), ks_.top_level() + 1)), renamed,
                   codes);
      const id_span run = codes;
      std::array<std::size_t, 2> lengths{};
      ks_.measure_windows(run, lengths);
      const auto window_at = [&](std::size_t i) {
        return run.subspan(i, std::min(lengths[i], run.size() - i));
      };
      const std::uint64_t source = run.front() == boundary ? before_start : name(window_at(0));
      links_.push_back({source, name(window_at(1)), count});
    });
    packed_ ? connect_packed() : connect_wide();
    return {connected_graph(), std::move(pool_), std::move(windows_), ks_.levels().size() == 1};
  }

 private:
  /// A transition between windows. A window that fits in a word is named by it, and a wider one by
  /// its place in `wide_`, from 1.
  struct link {
    std::uint64_t source;
    std::uint64_t target;
    count_type count;
  };

  static constexpr std::uint64_t before_start = 0;
  static constexpr const char* incomplete = "the table lacks some of its entries";

  std::uint64_t name(id_span window) {
    if (packed_) {
      return leading_word(window, bits_);
    }
    // Wide tails come in the order of the log, so most start where the last one ended.
    if (wide_.size() == 0 || !same_ids(wide_[wide_.size() - 1], window)) {
      wide_.push_back(window);
    }
    return wide_.size();
  }

  /// From here on, a link's source is a state and the code of the transition's event.
  static void connect(link& step, state_id source, code first, state_id target) {
    step.source = step.source == before_start ? before_start : join_ids(source, first);
    step.target = target;
  }

  [[nodiscard]] graph<> connected_graph() const {
    scratch<endpoint> initial;
    // The boundary has the lowest code, so state 0 is where each trace ends.
    endpoint end;
    for (const link& step : links_) {
      if (step.source == before_start) {
        initial.push_back({low_id(step.target), step.count});
        end.count += step.count;
      }
    }
    const auto each_edge = [this](auto visit) {
      for (const link& step : links_) {
        if (step.source != before_start) {
          visit(
              {high_id(step.source), id_of(low_id(step.source)), low_id(step.target), step.count});
        }
      }
    };
    return {windows_.size(), initial, {&end, initial.empty() ? 0U : 1U}, each_edge};
  }

  void connect_wide() {
    const sequence_ranks ranks(wide_, bits_);
    scratch<std::uint8_t> is_entered(ranks.examples.size());
    for (const link& step : links_) {
      is_entered[ranks.of_sequence[step.target - 1]] = 1;
    }
    require(std::ranges::count(is_entered, 0) == 0, incomplete);
    for (link& step : links_) {
      const std::size_t source = std::max<std::uint64_t>(step.source, 1) - 1;
      connect(step, ranks.of_sequence[source], wide_[source][0],
              ranks.of_sequence[step.target - 1]);
    }
    windows_.resize(ranks.examples.size());
    for (std::size_t state = 0; state < ranks.examples.size(); ++state) {
      windows_[state] = wide_.extent_of(ranks.examples[state]);
    }
    pool_ = std::move(wide_).take_pool();
  }

  void sort_links(std::uint64_t link::* end) {
    sort_by_word(links_.data(), links_.size(), [end](const link& step) { return step.*end; });
  }

  /// Every state is the target of some link, if only of one from before the start.
  scratch<std::uint64_t> number_targets() {
    sort_links(&link::target);
    scratch<std::uint64_t> names;
    names.reserve(links_.size());
    for (link& step : links_) {
      if (names.empty() || names.back() != step.target) {
        names.push_back(step.target);
      }
      step.target = names.size() - 1;
    }
    require_room<state_id>(names.size(), "states");
    return names;
  }

  void connect_packed() {
    const scratch<std::uint64_t> names = number_targets();
    pool_.reserve(names.size() * ks_.top_level());
    windows_.reserve(names.size());
    for (std::uint64_t word : names) {
      const std::size_t offset = pool_.size();
      for (; word != 0; word <<= bits_) {
        pool_.push_back(static_cast<code>(word >> (64 - bits_)));
      }
      windows_.push_back({offset, pool_.size() - offset});
    }
    sort_links(&link::source);
    state_id source = 0;
    for (link& step : links_) {
      while (step.source != before_start && names[source] != step.source) {
        require(++source < names.size(), incomplete);
      }
      connect(step, source, static_cast<code>(step.source >> (64 - bits_)),
              static_cast<state_id>(step.target));
    }
  }

  const code_horizons& ks_;
  unsigned bits_;
  bool packed_;
  sequence_store wide_;
  scratch<link> links_;
  scratch<code> pool_;
  scratch<sequence_store::extent> windows_;
};

}  // namespace tracefold::detail
