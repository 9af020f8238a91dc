#pragma once

#include <cstddef>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/huge_pages.hpp>

namespace tracefold {

/// An initial or accepting state, and how many traces start or end in it.
struct endpoint {
  state_id state = 0;
  count_type count = 0;

  friend bool operator==(const endpoint&, const endpoint&) = default;
};

/// A transition over ids, and how often it was taken.
struct edge {
  state_id source = 0;
  event_id event = 0;
  state_id target = 0;
  count_type count = 0;
};

/// The parts of a `graph`, in any order. Repeated parts are joined, and their counts add up.
struct graph_draft {
  std::size_t states = 0;
  std::vector<edge, detail::huge_page_allocator<edge>> edges{};
  std::vector<endpoint> initial{};
  std::vector<endpoint> accepting{};
};

}  // namespace tracefold
