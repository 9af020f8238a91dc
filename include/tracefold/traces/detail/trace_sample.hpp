#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/sequence_set.hpp>

namespace tracefold::detail {

/// The distinct traces whose hashes are below a bound, which halves whenever they take too much
/// room.
class trace_sample {
 public:
  trace_sample(std::size_t room_while_whole, std::size_t room_later)
      : room_(room_while_whole), room_later_(room_later) {}

  [[nodiscard]] bool is_whole() const { return halvings_ == 0; }

  /// `hashes` is by event.
  void push(id_span ids, std::span<const std::uint64_t> hashes) {
    const event_id* start = ids.data();
    std::uint64_t hash = open_hash_;
    for (const event_id& id : ids) {
      if (id != end_of_trace<>) [[likely]] {
        hash = 5 * hash + hashes[id];
        continue;
      }
      close({start, &id}, scramble(std::exchange(hash, 1)));
      start = &id + 1;
    }
    open_hash_ = hash;
    keep_open({start, ids.data() + ids.size()});
  }

  /// The traces in rising order, each with `renamed` ids, its end and its count.
  [[nodiscard]] auto sorted(std::span<const event_id> renamed) const {
    std::vector<std::pair<std::vector<event_id>, count_type>> all(traces_.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const event_id id : traces_[i]) {
        all[i].first.push_back(renamed[id]);
      }
      all[i].first.push_back(end_of_trace<>);
      all[i].second = entries_[i].count;
    }
    std::ranges::sort(all);
    return all;
  }

 private:
  struct entry {
    std::uint64_t hash;
    count_type count;
  };

  [[nodiscard]] bool admits(std::uint64_t hash) const {
    return halvings_ < 64 && hash <= ~std::uint64_t{0} >> halvings_;
  }

  void keep_open(id_span ids) {
    if (open_.size() <= room_) {
      open_.insert(open_.end(), ids.begin(), ids.end());
    }
  }

  void close(id_span trace, std::uint64_t hash) {
    if (admits(hash)) {
      if (!open_.empty()) {
        keep_open(trace);
        trace = open_;
      }
      count(trace, {hash, 1});
      while (used_ > room_) {
        halve();
      }
    }
    open_.clear();
  }

  void count(id_span trace, entry more) {
    const auto [number, is_new] = traces_.intern(trace, more.hash);
    if (is_new) {
      entries_.push_back({more.hash, 0});
      used_ += trace.size() + 1;
    }
    entries_[number].count += more.count;
  }

  void halve() {
    ++halvings_;
    room_ = room_later_;
    used_ = 0;
    const sequence_set traces = std::exchange(traces_, {});
    const std::vector<entry> entries = std::exchange(entries_, {});
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (admits(entries[i].hash)) {
        count(traces[i], entries[i]);
      }
    }
  }

  std::size_t room_;
  std::size_t room_later_;
  std::size_t used_ = 0;
  unsigned halvings_ = 0;
  sequence_set traces_;
  std::vector<entry> entries_;
  std::vector<event_id>
      open_;  // The start of a trace that spans calls, or as much as overfills the room.
  std::uint64_t open_hash_ = 1;
};

}  // namespace tracefold::detail
