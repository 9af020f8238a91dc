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
  const std::uint32_t centre = flow::first_box + event;
  if (whole.is_map) {
    before = after = {centre};
  }
  // A map draws what comes afterwards in boxes of its own, so that time runs down the picture.
  const auto boxes = static_cast<std::uint32_t>(whole.boxes);
  const auto later = [&](std::uint32_t box) {
    return whole.is_map && box != centre && box != flow::end ? boxes + box : box;
  };
  std::vector<bool> is_after(is_near.size());
  before = mark_near(whole, before, radius, true, is_near);
  after = mark_near(whole, after, radius, false, whole.is_map ? is_after : is_near);
  flow part{2 * whole.boxes, whole.is_map, {}, whole.is_estimated, boxes};
  for (std::size_t i = 0; i < whole.arrows.size(); ++i) {
    flow_arrow one = whole.arrows[i];
    if (is_near[i] && (!whole.is_map || one.from != centre || one.to == centre)) {
      part.arrows.push_back(one);
    }
    if (is_after[i] && one.to != centre) {
      one.from = later(one.from);
      one.to = later(one.to);
      part.arrows.push_back(one);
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
      part.arrows.push_back({.from = later(box),
                             .to = flow::end,
                             .count = entering[later(box)],
                             .is_shortcut = true});
    }
  }
  return part;
}

}  // namespace tracefold::io::detail
