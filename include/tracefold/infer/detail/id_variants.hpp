#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/detail/random_stream.hpp>
#include <tracefold/detail/sorting.hpp>
#include <tracefold/tails/tail_table.hpp>
#include <tracefold/traces/variants.hpp>

namespace tracefold::detail {

/// Distinct traces whose events are their own ids, so that the code on them compiles once.
using id_variants = variants<event_id>;

/// No traces yet, over that many events.
template <class = void>
id_variants no_variants(std::size_t events) {
  id_variants made;
  for (event_id id = 0; id < events; ++id) {
    made.log.intern(id);
  }
  return made;
}

inline void add_variant(id_variants& to, id_span trace, count_type count) {
  if (count != 0) {
    to.log.push_ids(trace);
    to.log.push_ids({&end_of_trace<>, 1});
    to.counts.push_back(count);
  }
}

template <class Event>
id_variants as_ids(const variants<Event>& traces) {
  id_variants made = no_variants(traces.log.events().size());
  made.log.push_ids(traces.log.flat_ids(0, traces.log.size()));
  made.counts = traces.counts;
  made.is_whole = traces.is_whole;
  return made;
}

/// A log in two parts.
struct split_variants {
  id_variants training;
  id_variants held_out;
};

/// Holds out about one trace in `parts`. The copies of a trace are dealt out in turn.
template <class = void>
split_variants hold_out(const id_variants& all, count_type parts, std::uint64_t seed) {
  const std::size_t events = all.log.events().size();
  split_variants split{no_variants(events), no_variants(events)};
  std::vector<std::size_t> order(all.log.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  sort_falling(order, [seed](std::size_t trace) { return derive_seed(seed, trace); });
  count_type dealt = 0;
  for (const std::size_t trace : order) {
    const count_type held = (dealt + all.counts[trace]) / parts - dealt / parts;
    dealt += all.counts[trace];
    add_variant(split.training, all.log.ids(trace), all.counts[trace] - held);
    add_variant(split.held_out, all.log.ids(trace), held);
  }
  return split;
}

/// `model` as an automaton over the events of `traces`.
template <class = void>
nfa<event_id> over_ids(const id_variants& traces, graph<> model) {
  return {traces.log.events(), std::move(model)};
}

/// The tail table of `traces`, with their repeats.
template <class Event>
tail_table<Event> counted_tails(const variants<Event>& traces, std::size_t k) {
  tail_table<Event> all{horizons<Event>(k)};
  for (const Event& value : traces.log.events()) {
    all.intern(value);
  }
  const tail_table<Event> empty = all;
  // A table takes each trace once, so the traces go in by the binary digits of their counts.
  const count_type most = traces.counts.empty() ? 0 : std::ranges::max(traces.counts);
  for (count_type digit = 1; digit <= most; digit *= 2) {
    tail_table<Event> part = empty;
    open_trace reading;
    for (std::size_t trace = 0; trace < traces.log.size(); ++trace) {
      if ((traces.counts[trace] & digit) != 0) {
        part.push_ids(reading, traces.log.flat_ids(trace, trace + 1));
      }
    }
    part.for_each_tail([&](id_span tail, count_type count) { all.add_tail(tail, count * digit); });
  }
  return all;
}

/// The structure of a model over ids, with each event's value as its id.
template <class Model>
graph<> by_values(const Model& model) {
  return rename_events(model.structure(),
                       std::vector<event_id>(model.events().begin(), model.events().end()));
}

}  // namespace tracefold::detail
