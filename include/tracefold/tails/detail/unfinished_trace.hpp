#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <boost/container/small_vector.hpp>

#include <tracefold/detail/load_ahead.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/tails/detail/tail_counts.hpp>

namespace tracefold::detail {

/// A trace that has not ended yet. Nothing of it reaches the table's counts before its end, so it
/// can be copied or dropped at any time.
class unfinished_trace {
 public:
  void push(code value, const tail_counts& table) {
    begin();
    pending_.push_back(value);
    count_privately_past(most_pushed, table);
  }

  /// Adds `ids`, among which no trace ends. Each must be below `events`.
  template <index_type Index>
  void push_ids(std::span<const Index> ids, std::size_t events, const tail_counts& table) {
    in_pieces(ids, events, table,
              [&] { count_privately_past(own_.empty() ? most_in_bulk : 0, table); });
  }

  /// Adds `ids`, which end with `end_of_trace`, and counts this trace and those that follow it.
  template <index_type Index>
  void finish(std::span<const Index> ids, std::size_t events, tail_counts& table) {
    in_pieces(ids, events, table, [&] { table.drain(pending_); });
    pending_.clear();
    for (const tail_counts& own : own_) {
      own.for_each([&](id_span tail, count_type count) { table.add(tail, count); });
    }
    own_.clear();
  }

 private:
  // Past this many events, a trace keeps counts of its own in place of its events, so that its
  // memory follows its model. Many traces may be open at once, but few are read in bulk.
  static constexpr std::size_t most_pushed = 4096;
  static constexpr std::size_t most_in_bulk = 65536;

  void begin() {
    if (pending_.empty()) {
      pending_.push_back(boundary);
    }
  }

  /// Appends `ids` a piece at a time, which keeps to the cache, and calls `after_piece()`.
  template <index_type Index, class AfterPiece>
  void in_pieces(std::span<const Index> ids, std::size_t events, const tail_counts& table,
                 AfterPiece after_piece) {
    const std::size_t piece = std::max<std::size_t>(512, table.ks().max_k());
    while (!ids.empty()) {
      const auto front = ids.first(std::min(piece, ids.size()));
      ids = ids.subspan(front.size());
      begin();
      const std::size_t kept = pending_.size();
      pending_.resize(kept + front.size(), boost::container::default_init);
      require(encode(front, pending_.data() + kept, events), "an event id is not from this table");
      // The next piece then arrives from memory while this one is counted.
      for (std::size_t i = 0; i < std::min(piece, ids.size()); i += 64 / sizeof(Index)) {
        load_ahead(&ids[i]);
      }
      after_piece();
    }
  }

  void count_privately_past(std::size_t most, const tail_counts& table) {
    if (pending_.size() <= most + 2 * std::size_t{table.ks().max_k()}) [[likely]] {
      return;
    }
    if (own_.empty()) {
      own_.emplace_back(table.ks(), table.memory());
    }
    tail_counts& own = own_.front();
    while (own.ks().code_count() < table.ks().code_count()) {
      own.add_code(table.ks()[static_cast<code>(own.ks().code_count())]);
    }
    own.drain(pending_);
  }

  boost::container::small_vector<code, 10> pending_;  // The codes that are not yet counted.
  std::vector<tail_counts> own_;                      // None or one.
};

}  // namespace tracefold::detail
