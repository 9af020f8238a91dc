#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <boost/container/small_vector.hpp>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/detail/load_ahead.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/tails/detail/tail_counts.hpp>
#include <tracefold/tails/horizons.hpp>
#include <tracefold/tails/tail_model.hpp>

namespace tracefold {

/// The last few events of a trace that is still being read. Keep one for each open trace, and
/// use it with one table. After `close` it is ready for another trace.
class open_trace {
  template <event Event, horizon_policy<Event> Horizons>
  friend class tail_table;

  boost::container::small_vector<detail::code, 10> pending_;
};

/// Counts, as events stream by, all that an mk-Tails model needs. The log is never stored: memory
/// follows the model. An event costs O(1) while k + 1 event ids fit in 64 bits, and O(k) beyond.
template <event Event, horizon_policy<Event> Horizons = horizons<Event>>
class tail_table {
 public:
  explicit tail_table(Horizons policy = Horizons())
      : policy_(std::move(policy)), counts_(policy_.default_k(), policy_.max_k()) {}

  /// Adds the next event of `trace`.
  void push(open_trace& trace, detail::event_key<Event> value) {
    begin(trace);
    trace.pending_.push_back(detail::code_of(intern(value)));
    if (trace.pending_.size() >= std::max<std::size_t>(10, 2 * std::size_t{counts_.ks().max_k()})) {
      counts_.drain(trace.pending_);
    }
  }

  /// Ends `trace`, which may be empty.
  void close(open_trace& trace) {
    begin(trace);
    trace.pending_.push_back(detail::boundary);
    settle(trace);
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

  /// The fastest way in: ids from `intern`, with `end_of_trace` after each trace. `ids` continues
  /// `trace`, and may stop inside another one, which `trace` then holds.
  template <index_type Index>
  void push_ids(open_trace& trace, std::span<const Index> ids) {
    const std::size_t piece = std::max<std::size_t>(512, counts_.ks().max_k());
    while (!ids.empty()) {
      const auto front = ids.first(std::min(piece, ids.size()));
      ids = ids.subspan(front.size());
      begin(trace);
      const std::size_t kept = trace.pending_.size();
      trace.pending_.resize(kept + front.size(), boost::container::default_init);
      detail::require(detail::encode(front, trace.pending_.data() + kept, events_.size()),
                      "an event id is not from this table");
      // The next piece then arrives from memory while this one is counted.
      for (std::size_t i = 0; i < std::min(piece, ids.size()); i += 64 / sizeof(Index)) {
        detail::load_ahead(&ids[i]);
      }
      settle(trace);
    }
  }

  /// Makes this the table of both logs. `other` must be another table with the same horizons
  /// and no open trace. Linear in its size.
  template <class OtherHorizons>
  void merge(const tail_table<Event, OtherHorizons>& other) {
    detail::require(other.open_traces_ == 0, "a table with open traces cannot be merged");
    detail::require(static_cast<const void*>(&other) != this,
                    "a table cannot be merged into itself");
    const auto agrees = [&](const Event& value) {
      return std::size_t{policy_(value)} == std::size_t{other.policy_(value)};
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
  /// for the start of one. No trace may be open, and an entry may come in parts.
  template <class Visit>
  void for_each_tail(Visit visit) const {
    detail::require(open_traces_ == 0, "close every trace before saving the table");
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

  [[nodiscard]] const alphabet<Event>& events() const { return events_; }
  [[nodiscard]] const Horizons& policy() const { return policy_; }

  /// The model of all traces, none of which may still be open. Events and states are numbered
  /// canonically where the events have an order. Takes O(m * k).
  template <index_type Index = state_id, class Allocator = default_allocator>
  [[nodiscard]] tail_model<Event, Index, Allocator> model(const Allocator& allocator = {}) const {
    return model_for<Index>(policy_, allocator);
  }

  /// The model under other horizons, without reading the log again. No k may exceed the table's.
  template <index_type Index = state_id, horizon_policy<Event> Lower,
            class Allocator = default_allocator>
  [[nodiscard]] tail_model<Event, Index, Allocator> model_for(
      const Lower& lower, const Allocator& allocator = {}) const {
    detail::require(open_traces_ == 0, "close every trace before asking for the model");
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

  void begin(open_trace& trace) {
    if (trace.pending_.empty()) {
      trace.pending_.push_back(detail::boundary);
      ++open_traces_;
    }
  }

  void settle(open_trace& trace) {
    counts_.drain(trace.pending_);
    if (trace.pending_.back() == detail::boundary) {
      trace.pending_.clear();
      --open_traces_;
    }
  }

  Horizons policy_;
  alphabet<Event> events_;
  detail::tail_counts counts_;
  std::size_t open_traces_ = 0;
};

}  // namespace tracefold
