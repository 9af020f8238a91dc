#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include <tracefold/io/detail/drawing/flow.hpp>

namespace tracefold::io::detail {

/// Marks the arrows within `steps` of the boxes `from`, against their direction if `backwards`.
/// Returns the boxes that were reached last.
inline std::set<std::uint32_t> mark_near(const flow& whole, std::set<std::uint32_t> from,
                                         std::size_t steps, bool backwards,
                                         std::vector<bool>& is_near) {
  std::set<std::uint32_t> seen = from;
  for (std::size_t step = 0; step < steps && !from.empty(); ++step) {
    std::set<std::uint32_t> next;
    for (std::size_t i = 0; i < whole.arrows.size(); ++i) {
      const flow_arrow& one = whole.arrows[i];
      if (from.contains(backwards ? one.to : one.from)) {
        is_near[i] = true;
        if (const std::uint32_t box = backwards ? one.from : one.to; seen.insert(box).second) {
          next.insert(box);
        }
      }
    }
    from = std::move(next);
  }
  return from;
}

/// The arrows within `radius` steps before and after `event`. Shortcuts from the start and to the
/// end stand for the rest of the way.
inline flow focused(const flow& whole, event_id event, std::size_t radius) {
  std::vector<bool> is_near(whole.arrows.size());
  std::set<std::uint32_t> before;
  std::set<std::uint32_t> after;
  for (std::size_t i = 0; i < whole.arrows.size(); ++i) {
    if (const flow_arrow& one = whole.arrows[i];
        std::ranges::count(one.edges, event, &edge::event) != 0) {
      is_near[i] = true;
      before.insert(one.from);
      after.insert(one.to);
    }
  }
  if (whole.is_map) {
    before = after = {flow::first_box + event};
  }
  before = mark_near(whole, before, radius, true, is_near);
  after = mark_near(whole, after, radius, false, is_near);
  flow part{whole.boxes, whole.is_map, {}, whole.is_estimated};
  for (std::size_t i = 0; i < whole.arrows.size(); ++i) {
    if (is_near[i]) {
      part.arrows.push_back(whole.arrows[i]);
    }
  }
  const std::vector<count_type> leaving = part.totals(&flow_arrow::from);
  const std::vector<count_type> entering = part.totals(&flow_arrow::to);
  for (const std::uint32_t box : before) {
    if (box != flow::start) {
      part.arrows.push_back(
          {.from = flow::start, .to = box, .count = leaving[box], .is_shortcut = true});
    }
  }
  for (const std::uint32_t box : after) {
    if (box != flow::end) {
      part.arrows.push_back(
          {.from = box, .to = flow::end, .count = entering[box], .is_shortcut = true});
    }
  }
  return part;
}

}  // namespace tracefold::io::detail
