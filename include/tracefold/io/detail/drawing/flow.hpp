#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <tracefold/automata/graph_draft.hpp>
#include <tracefold/stats/wait_summary.hpp>

namespace tracefold::io::detail {

/// An arrow of a `flow`.
struct flow_arrow {
  std::uint32_t from;
  std::uint32_t to;
  count_type count = 0;
  std::vector<edge> edges{};  ///< Its transitions, the busiest first, in the `states` view.
  wait_summary waits{};
  double time = 0;  ///< The seconds that it took in all.
  std::string colour{};
  std::string note{};
  bool is_shortcut = false;  ///< Whether it stands for any number of hidden steps.
  bool is_shown = false;
  bool is_on_main_path = false;
};

/// What a picture could show: boxes for states or for events, and the arrows between them.
struct flow {
  static constexpr std::uint32_t start = 0;
  static constexpr std::uint32_t end = 1;
  /// State or event i has the box `first_box + i`.
  static constexpr std::uint32_t first_box = 2;

  std::size_t boxes;
  bool is_map;  ///< Whether its boxes are events.
  std::vector<flow_arrow> arrows{};
  bool is_estimated = false;  ///< Whether its counts are only estimates.

  /// A map may have a second box for an event, from this number on.
  std::uint32_t first_copy = no_id;

  /// The box of which `box` is a copy, or else `box` itself.
  [[nodiscard]] std::uint32_t original(std::uint32_t box) const {
    return box >= first_copy ? box - first_copy : box;
  }

  /// The sum of the counts of the arrows whose `side` is each box.
  [[nodiscard]] std::vector<count_type> totals(std::uint32_t flow_arrow::* side) const {
    std::vector<count_type> sums(boxes);
    for (const flow_arrow& one : arrows) {
      sums[one.*side] += one.count;
    }
    return sums;
  }

  /// Whether `one` is drawn as an arrow. A map notes a repeat in its box, and a state notes an end.
  [[nodiscard]] bool needs_line(const flow_arrow& one) const {
    return is_map ? one.from != one.to : one.to != end || one.is_shortcut;
  }

  /// Calls `visit(event, count)` for each event that taking `one` means.
  template <class Visit>
  void for_each_event(const flow_arrow& one, Visit visit) const {
    if (is_map && one.to >= first_box) {
      visit(original(one.to) - first_box, one.count);
    }
    for (const edge& step : one.edges) {
      visit(step.event, step.count);
    }
  }
};

}  // namespace tracefold::io::detail
