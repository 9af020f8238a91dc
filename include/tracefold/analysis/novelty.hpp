#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tracefold/detail/sorting.hpp>
#include <tracefold/tails/detail/tail_codes.hpp>
#include <tracefold/tails/detail/wide_tails.hpp>
#include <tracefold/tails/horizons.hpp>
#include <tracefold/traces/trace_log.hpp>

namespace tracefold {

/// How incomplete a log looks: the estimated chance that one more trace adds a transition to its
/// mk-Tails model. It is Good and Turing's estimate, the share of the traces that take a
/// transition which no other trace takes. Takes O(k) for each event.
template <class Event, class Index, class Allocator, horizon_policy<Event> Horizons>
[[nodiscard]] double novelty(const trace_log<Event, Index, Allocator>& log,
                             const Horizons& policy) {
  detail::code_horizons ks(policy.default_k(), policy.max_k());
  for (const Event& value : log.events()) {
    ks.add(policy(value));
  }
  detail::wide_tails tails;
  std::vector<std::uint32_t> only_trace;  // By tail; `no_id` once two have it.
  std::vector<detail::code> codes;
  for (std::uint32_t trace = 0; trace < log.size(); ++trace) {
    const auto ids = log.flat_ids(trace, trace + 1);
    codes.assign(ids.size() + 1, detail::boundary);
    detail::encode(ids, codes.data() + 1, log.events().size());
    tails.count(codes, ids.size(), ks, [&](std::uint32_t tail) {
      if (tail == only_trace.size()) {
        only_trace.push_back(trace);
      } else if (only_trace[tail] != trace) {
        only_trace[tail] = no_id;
      }
    });
  }
  std::erase(only_trace, no_id);
  detail::make_set(only_trace);
  return log.empty() ? 1 : static_cast<double>(only_trace.size()) / static_cast<double>(log.size());
}

}  // namespace tracefold
