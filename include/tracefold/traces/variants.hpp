#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <tracefold/detail/random_stream.hpp>
#include <tracefold/traces/detail/trace_sample.hpp>
#include <tracefold/traces/trace_log.hpp>

namespace tracefold {

/// The distinct traces of a log, each with how often it occurs. Where the events have an order,
/// they and the traces are sorted, so that the order of the log does not matter.
template <event Event>
struct variants {
  trace_log<Event> log;
  std::vector<count_type> counts;  ///< By trace of `log`.
  bool is_whole = true;            ///< Otherwise these are a sample of the distinct traces.

  /// The number of traces, with their repeats. Linear.
  [[nodiscard]] count_type total() const {
    return std::accumulate(counts.begin(), counts.end(), count_type{0});
  }
};

/// How many events of distinct traces a `variant_counter` keeps. The default has no limit.
struct variant_limits {
  std::size_t whole = SIZE_MAX;    ///< While it has every distinct trace.
  std::size_t sampled = SIZE_MAX;  ///< After that.
};

/// Counts the distinct traces of a stream in bounded memory. Past its limit it keeps those with the
/// lowest hashes, which is a sample that does not depend on the order of the stream.
template <event Event>
class variant_counter {
 public:
  explicit variant_counter(variant_limits limits = {}) : kept_(limits.whole, limits.sampled) {}

  /// Adds a whole trace. Linear in its length.
  template <iterable Trace, class Projection = std::identity>
  void add(Trace&& trace, Projection projection = {}) {
    std::vector<event_id> ids;
    for (auto&& element : trace) {
      ids.push_back(intern(std::invoke(projection, element)));
    }
    ids.push_back(end_of_trace<>);
    push_ids(ids);
  }

  /// The id of an event, for `push_ids`.
  event_id intern(detail::event_key<Event> value) {
    const event_id id = events_.intern(value);
    if (id == hashes_.size()) {
      if constexpr (hashable_event<Event>) {
        hashes_.push_back(detail::derive_seed(0, detail::event_hash<Event>{}(value)));
      } else {
        hashes_.push_back(detail::derive_seed(0, id));
      }
    }
    return id;
  }

  /// Adds ids from `intern`, with `end_of_trace` after each trace. A trace may span calls.
  void push_ids(std::span<const event_id> ids) { kept_.push(ids, hashes_); }

  [[nodiscard]] const alphabet<Event>& events() const { return events_; }

  /// The traces so far. Their alphabet has every event of the stream. Takes O(n log n).
  [[nodiscard]] variants<Event> sorted() const {
    variants<Event> made{.log = {}, .counts = {}, .is_whole = kept_.is_whole()};
    std::vector<event_id> renamed(events_.size());
    for (const event_id id : events_.sorted_ids()) {
      renamed[id] = made.log.intern(events_[id]);
    }
    for (const auto& [ids, count] : kept_.sorted(renamed)) {
      made.log.push_ids(ids);
      made.counts.push_back(count);
    }
    return made;
  }

 private:
  alphabet<Event> events_;
  std::vector<std::uint64_t> hashes_;  // By event.
  detail::trace_sample kept_;
};

/// All distinct traces of `log`. Takes O(n log n).
template <class Event, class Index, class Allocator>
[[nodiscard]] variants<Event> make_variants(const trace_log<Event, Index, Allocator>& log) {
  variant_counter<Event> counter;
  for (std::size_t trace = 0; trace < log.size(); ++trace) {
    counter.add(log[trace]);
  }
  return counter.sorted();
}

}  // namespace tracefold
