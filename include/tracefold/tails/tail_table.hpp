#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/tails/detail/tail_counts.hpp>
#include <tracefold/tails/detail/unfinished_trace.hpp>
#include <tracefold/tails/horizons.hpp>
#include <tracefold/tails/tail_model.hpp>

namespace tracefold {

/// A trace that is still being read. Keep one for each open trace, and use it with one table.
///
/// A table counts a trace only when it is closed. So dropping an `open_trace` forgets its events,
/// and copying one forks it: each copy that is closed counts as a whole trace. After `close` it is
/// ready for another trace. It keeps up to 4,096 events, and after that only their counts.
class open_trace {
  template <event Event, horizon_policy<Event> Horizons>
  friend class tail_table;

  detail::unfinished_trace state_;
};

/// Counts, as events stream by, all that an mk-Tails model needs. The log is never stored: memory
/// follows the model. An event costs O(1) while k + 1 event ids fit in 64 bits, and O(k) beyond.
template <event Event, horizon_policy<Event> Horizons = horizons<Event>>
class tail_table {
 public:
  explicit tail_table(Horizons policy = Horizons())
      : tail_table(std::move(policy), default_allocator()) {}

  /// The same, with the counts in memory from `allocator`.
  template <class Allocator>
  tail_table(Horizons policy, const Allocator& allocator)
      : policy_(std::move(policy)),
        counts_(detail::code_horizons(policy_.default_k(), policy_.max_k()),
                detail::memory_source(allocator)) {}

  /// Adds the next event of `trace`.
  void push(open_trace& trace, detail::event_key<Event> value) {
    trace.state_.push(detail::code_of(intern(value)), counts_);
  }

  /// Ends `trace`, which may be empty, and counts it.
  void close(open_trace& trace) {
    trace.state_.finish(std::span(&end_of_trace<>, 1).subspan(0), events_.size(), counts_);
  }

  /// Adds a whole trace.
  template <iterable Trace, class Projection = std::identity>
  void add(Trace&& trace, Projection projection = {}) {
    open_trace reading;
    for (auto&& element : trace) {
      push(reading, std::invoke(projection, element));
    }
    close(reading);
  }

  /// The id of an event in this table, for `push_ids`.
  event_id intern(detail::event_key<Event> value) {
    const event_id id = events_.intern(value);
    if (detail::code_of(id) == counts_.ks().code_count()) {
      counts_.add_code(policy_(events_[id]));
    }
    return id;
  }

  /// Adds many events at once, which is fastest. `ids` are from `intern`, with `end_of_trace` after
  /// each trace. They continue `trace`. If they stop inside a later trace, `trace` then stands for
  /// that one.
  template <index_type Index>
  void push_ids(open_trace& trace, std::span<const Index> ids) {
    const auto last_end = std::find(ids.rbegin(), ids.rend(), end_of_trace<Index>);
    const auto whole = static_cast<std::size_t>(ids.rend() - last_end);
    if (whole != 0) {
      trace.state_.finish(ids.first(whole), events_.size(), counts_);
    }
    trace.state_.push_ids(ids.subspan(whole), events_.size(), counts_);
  }

  /// Adds the counts of `other` to this table. `other` must be another table with the same
  /// horizons. Linear in its size.
  template <class OtherHorizons>
  void merge(const tail_table<Event, OtherHorizons>& other) {
    detail::require(static_cast<const void*>(&other) != this,
                    "a table cannot be merged into itself");
    const auto agrees = [&](const Event& value) {
      return std::cmp_equal(policy_(value), other.policy_(value));
    };
    detail::require(counts_.ks()[detail::boundary] == other.counts_.ks()[detail::boundary] &&
                        std::ranges::all_of(events_, agrees) &&
                        std::ranges::all_of(other.events_, agrees),
                    "tables with different horizons cannot be merged");
    std::vector<event_id> renamed;
    for (const Event& value : other.events_) {
      renamed.push_back(intern(value));
    }
    counts_.merge(other.counts_, renamed);
  }

  /// Calls `visit(ids, count)` for the table's entries, for saving it. `end_of_trace` also stands
  /// for the start of one. One entry may be visited several times, and its counts then add up.
  template <class Visit>
  void for_each_tail(Visit visit) const {
    std::vector<event_id> ids;
    counts_.for_each([&](detail::id_span tail, count_type count) {
      ids.resize(tail.size());
      std::ranges::transform(tail, ids.begin(), detail::id_of);
      visit(std::as_const(ids), count);
    });
  }

  /// Restores an entry from `for_each_tail`. All of a table's entries must be restored.
  void add_tail(std::span<const event_id> ids, count_type count) {
    std::vector<detail::code> codes(ids.size());
    detail::require(ids.size() >= 2 && detail::encode(ids, codes.data(), events_.size()),
                    "an event id is not from this table");
    counts_.add(codes, count);
  }

  /// Every event that has been pushed, in order of arrival.
  [[nodiscard]] const alphabet<Event>& events() const { return events_; }
  /// The horizons under which it counts.
  [[nodiscard]] const Horizons& policy() const { return policy_; }

  /// The model of all traces that have been closed. Events and states are numbered
  /// canonically where the events have an order. Takes O(m * k).
  template <index_choice Index = state_id, class Allocator = default_allocator>
  [[nodiscard]] tail_model<Event, Index, Allocator> model(const Allocator& allocator = {}) const {
    return model_for<Index>(policy_, allocator);
  }

  /// The model under other horizons, without reading the log again. No k may exceed the table's.
  template <index_choice Index = state_id, horizon_policy<Event> Lower,
            class Allocator = default_allocator>
  [[nodiscard]] tail_model<Event, Index, Allocator> model_for(
      const Lower& lower, const Allocator& allocator = {}) const {
    detail::scratch<std::uint8_t> used(counts_.ks().code_count());
    counts_.for_each([&](detail::id_span tail, count_type) { used[tail.front()] = 1; });
    alphabet<Event> sorted;
    std::vector<event_id> renamed(events_.size());
    detail::code_horizons ks(lower.default_k(), lower.max_k());
    bool within = ks[detail::boundary] <= counts_.ks()[detail::boundary];
    for (const event_id id : events_.sorted_ids()) {
      if (used[detail::code_of(id)] != 0) {
        renamed[id] = sorted.intern(events_[id]);
        ks.add(lower(events_[id]));
        within &= ks[detail::code_of(renamed[id])] <= counts_.ks()[detail::code_of(id)];
      }
    }
    detail::require(within, "a horizon exceeds the table's");
    return {sorted, detail::tail_graph_builder(ks).build(counts_, renamed), allocator};
  }

 private:
  template <event OtherEvent, horizon_policy<OtherEvent> OtherHorizons>
  friend class tail_table;

  Horizons policy_;
  alphabet<Event> events_;
  detail::tail_counts counts_;
};

}  // namespace tracefold
