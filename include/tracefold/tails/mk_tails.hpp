#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <utility>
#include <vector>

#include <tracefold/core/control.hpp>
#include <tracefold/core/parallel.hpp>
#include <tracefold/detail/parallel_for.hpp>
#include <tracefold/tails/horizons.hpp>
#include <tracefold/tails/tail_table.hpp>
#include <tracefold/traces/trace_log.hpp>

namespace tracefold {

/// For counting tails. The model does not depend on `threads`.
struct tails_options {
  std::size_t threads = 1;
  run_control control{};
};

/// The table of `log`. A cancelled run holds only some of its traces, each of them whole. Linear in
/// the log.
template <class Event, class Index, class Allocator, horizon_policy<Event> Horizons>
[[nodiscard]] tail_table<Event, Horizons> make_tail_table(
    const trace_log<Event, Index, Allocator>& log, const Horizons& policy,
    const tails_options& options = {}) {
  constexpr std::size_t least_events_per_thread = 1U << 18U;
  constexpr std::size_t traces_per_step = 1024;
  const std::size_t parts = std::min(detail::thread_count(options.threads),
                                     1 + log.event_count() / least_events_per_thread);
  std::vector<tail_table<Event, Horizons>> tables(
      parts, tail_table<Event, Horizons>(policy, log.get_allocator()));
  for (auto& table : tables) {
    for (const Event& value : log.events()) {
      table.intern(value);
    }
  }
  std::atomic<std::size_t> next = 0;
  detail::parallel_for(parts, parts, [&](std::size_t part) {
    open_trace reading;
    for (std::size_t first = 0; (first = next.fetch_add(traces_per_step)) < log.size();) {
      if (part == 0 ? !options.control.proceed({"counting", first, log.size()})
                    : options.control.stop.stop_requested()) {
        return;
      }
      tables[part].push_ids(reading,
                            log.flat_ids(first, std::min(first + traces_per_step, log.size())));
    }
  });
  for (std::size_t part = 1; part < parts; ++part) {
    tables.front().merge(tables[part]);
  }
  return std::move(tables.front());
}

/// mk-Tails (Busany, Maoz and Yulazari, 2019): two places in the log are one state if the same
/// events follow both. With k = 1 and `close` at 3, one event is compared, unless `close` is among
/// the next three; then three are. The model accepts the log, and each state lies on an accepting
/// path. Linear in the log, plus O(m * k) in the model.
template <class Event, class Index, class Allocator, horizon_policy<Event> Horizons>
[[nodiscard]] tail_model<Event, Index, Allocator> mk_tails(
    const trace_log<Event, Index, Allocator>& log, const Horizons& policy,
    const tails_options& options = {}) {
  auto model = make_tail_table(log, policy, options).template model<Index>(log.get_allocator());
  if (model.trace_count() != log.size()) {
    model.mark_cancelled();
  }
  return model;
}

/// k-Tails (Biermann and Feldman, 1972): `mk_tails` with one k for all events. The same cost.
template <class Event, class Index, class Allocator>
[[nodiscard]] tail_model<Event, Index, Allocator> k_tails(
    const trace_log<Event, Index, Allocator>& log, std::size_t k,
    const tails_options& options = {}) {
  return mk_tails(log, horizons<Event>(k), options);
}

}  // namespace tracefold
