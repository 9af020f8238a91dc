#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include <tracefold/detail/sorting.hpp>
#include <tracefold/io/detail/core_helpers.hpp>
#include <tracefold/io/detail/drawing/flow.hpp>
#include <tracefold/io/drawing_options.hpp>
#include <tracefold/io/limits.hpp>

namespace tracefold::io::detail {

/// For each box, its likeliest way from the start, or to the end.
struct likeliest_ways {
  std::vector<std::size_t> arrow;  ///< The one at the box, or `SIZE_MAX` if it has no way.
  std::vector<double> cost;        ///< Minus the logarithm of the way's chance.

  likeliest_ways(const flow& whole, bool to_end)
      : arrow(whole.boxes, SIZE_MAX), cost(whole.boxes, std::numeric_limits<double>::infinity()) {
    const auto weight = [](const flow_arrow& one) { return static_cast<double>(one.count) + 0.01; };
    std::vector<double> leaving(whole.boxes);
    std::vector<std::vector<std::size_t>> onward(whole.boxes);
    for (std::size_t i = 0; i < whole.arrows.size(); ++i) {
      const flow_arrow& one = whole.arrows[i];
      leaving[one.from] += weight(one);
      onward[to_end ? one.to : one.from].push_back(i);
    }
    std::set<std::pair<double, std::uint32_t>> waiting = {{0, to_end ? flow::end : flow::start}};
    cost[waiting.begin()->second] = 0;
    while (!waiting.empty()) {
      const auto [so_far, box] = waiting.extract(waiting.begin()).value();
      for (const std::size_t i : onward[box]) {
        const flow_arrow& one = whole.arrows[i];
        const std::uint32_t next = to_end ? one.from : one.to;
        if (const double total = so_far + std::log(leaving[one.from] / weight(one)) + 1e-6;
            total < cost[next]) {
          waiting.erase({cost[next], next});
          waiting.emplace(cost[next] = total, next);
          arrow[next] = i;
        }
      }
    }
  }
};

/// The share of all elapsed time from which an arrow is a bottleneck.
inline constexpr double bottleneck_share = 0.1;

/// Chooses the arrows to show. Each comes with its likeliest way from and to what is already shown,
/// so all of them lie on paths from the start to the end.
class simplifier {
 public:
  simplifier(flow& whole, const drawing_options& options, count_type cases)
      : flow_(whole),
        from_start_(whole, false),
        to_end_(whole, true),
        is_reached_(whole.boxes),
        min_count_(options.min_count),
        room_(std::min(options.max_arrows.value_or(default_arrows), max_picture_arrows)),
        cases_(static_cast<double>(cases)) {
    for (std::size_t i = 0; i < whole.arrows.size(); ++i) {
      if (std::isfinite(from_start_.cost[whole.arrows[i].from] +
                        to_end_.cost[whole.arrows[i].to])) {
        busiest_.push_back(i);
      }
    }
    sort_falling(busiest_, [this](std::size_t i) {
      return std::pair(flow_.arrows[i].count, -from_start_.cost[flow_.arrows[i].from]);
    });
    const auto lines = std::ranges::count_if(
        busiest_, [this](std::size_t i) { return flow_.needs_line(flow_.arrows[i]); });
    drops_noise_ = !options.max_arrows && cases != 0 &&
                   static_cast<std::size_t>(lines) > (whole.is_map ? few_arrows : room_);
  }

  /// Sets `is_shown`. The most telling arrows come first: the main path, marked arrows, common
  /// outcomes, bottlenecks, and an arrow for each common event.
  void run() {
    constexpr double common_outcome = 0.02;
    constexpr double noise = 0.025;
    show_main_path();
    const double time =
        std::accumulate(flow_.arrows.begin(), flow_.arrows.end(), 0.0,
                        [](double sum, const flow_arrow& one) { return sum + one.time; });
    show_each([&](const flow_arrow& one) {
      return !one.note.empty() || (cases_ == 0 && !one.colour.empty());
    });
    show_each([&](const flow_arrow& one) {
      return one.to == flow::end && !one.is_shortcut && is_common(one.count, common_outcome);
    });
    show_each([&](const flow_arrow& one) {
      return one.count >= min_count_ && one.time > bottleneck_share * time;
    });
    show_common_events();
    show_each([&](const flow_arrow& one) {
      return !one.is_shortcut && one.count >= min_count_ &&
             (!drops_noise_ || lines_ < few_arrows / 2 ||
              (lines_ < 3 * few_arrows / 2 && static_cast<double>(one.count) >= noise * cases_));
    });
  }

 private:
  static constexpr std::size_t few_arrows = 30;

  /// Whether a count reaches the minimum that was given, or else this share of the cases.
  [[nodiscard]] bool is_common(count_type count, double share) const {
    return min_count_ != 0 ? count >= min_count_
                           : cases_ != 0 && static_cast<double>(count) >= share * cases_;
  }

  template <class Test>
  void show_each(Test test) {
    for (const std::size_t i : busiest_) {
      if (!flow_.arrows[i].is_shown && test(flow_.arrows[i])) {
        show(i);
      }
    }
  }

  /// An event's count may be split over many rare arrows. Its busiest one then stands for them.
  void show_common_events() {
    constexpr double common_event = 0.05;
    std::map<event_id, count_type> totals;
    for (const flow_arrow& one : flow_.arrows) {
      flow_.for_each_event(one, [&](event_id event, count_type count) { totals[event] += count; });
    }
    show_each([&](const flow_arrow& one) {
      bool is_needed = false;
      flow_.for_each_event(one, [&](event_id event, count_type) {
        is_needed |= !shown_events_.contains(event) && is_common(totals[event], common_event);
      });
      return is_needed && !one.is_shortcut;
    });
  }

  void mark(std::size_t i) {
    flow_arrow& one = flow_.arrows[i];
    lines_ += !std::exchange(one.is_shown, true) && flow_.needs_line(one) ? 1U : 0U;
    is_reached_[one.from] = is_reached_[one.to] = true;
    flow_.for_each_event(one, [this](event_id event, count_type) { shown_events_.insert(event); });
  }

  /// Shows arrow `i` with its ways, if there is room for all of that.
  void show(std::size_t i) {
    std::set<std::size_t> added = {i};
    for (std::uint32_t box = flow_.arrows[i].from; !is_reached_[box] && added.size() <= room_;
         box = flow_.arrows[from_start_.arrow[box]].from) {
      added.insert(from_start_.arrow[box]);
    }
    for (std::uint32_t box = flow_.arrows[i].to; !is_reached_[box] && added.size() <= room_;
         box = flow_.arrows[to_end_.arrow[box]].to) {
      added.insert(to_end_.arrow[box]);
    }
    const auto lines = std::ranges::count_if(
        added, [this](std::size_t one) { return flow_.needs_line(flow_.arrows[one]); });
    if (lines_ + static_cast<std::size_t>(lines) <= room_ && added.size() <= room_) {
      std::ranges::for_each(added, [this](std::size_t one) { mark(one); });
    }
  }

  /// The path that takes the busiest arrow to a new box, wherever it can go on from there.
  [[nodiscard]] std::vector<std::size_t> busiest_path() const {
    std::vector<std::vector<std::size_t>> untried(flow_.boxes);
    for (auto i = busiest_.rbegin(); i != busiest_.rend(); ++i) {
      untried[flow_.arrows[*i].from].push_back(*i);
    }
    std::vector<bool> is_visited(flow_.boxes);
    std::vector<std::size_t> path;
    for (std::uint32_t box = flow::start; box != flow::end;
         box = path.empty() ? flow::start : flow_.arrows[path.back()].to) {
      if (untried[box].empty()) {
        path.pop_back();
        continue;
      }
      const std::size_t i = untried[box].back();
      untried[box].pop_back();
      if (!is_visited[flow_.arrows[i].to]) {
        is_visited[flow_.arrows[i].to] = true;
        path.push_back(i);
      }
    }
    return path;
  }

  void show_main_path() {
    if (busiest_.empty()) {
      return;
    }
    std::vector<std::size_t> path = cases_ != 0 ? busiest_path() : std::vector<std::size_t>();
    if (path.empty() || 2 * path.size() > room_) {
      path.clear();
      for (std::uint32_t box = flow::start; box != flow::end; box = flow_.arrows[path.back()].to) {
        path.push_back(to_end_.arrow[box]);
      }
    }
    // A path that is too long even by itself keeps its two ends, with a shortcut between them.
    if (const std::size_t kept = (std::max<std::size_t>(room_, 3) - 1) / 2;
        path.size() > std::max<std::size_t>(room_, 3) + (flow_.is_map ? 0 : 1)) {
      const flow_arrow& last = flow_.arrows[path[kept - 1]];
      flow_.arrows.push_back({.from = last.to,
                              .to = flow_.arrows[path[path.size() - kept]].from,
                              .count = last.count,
                              .is_shortcut = true});
      path.erase(path.begin() + static_cast<std::ptrdiff_t>(kept),
                 path.end() - static_cast<std::ptrdiff_t>(kept));
      path.push_back(flow_.arrows.size() - 1);
    }
    for (const std::size_t i : path) {
      mark(i);
      flow_.arrows[i].is_on_main_path = true;
    }
  }

  flow& flow_;
  likeliest_ways from_start_;
  likeliest_ways to_end_;
  std::vector<bool> is_reached_;
  std::set<event_id> shown_events_;
  std::vector<std::size_t> busiest_;  // The arrows that lie on some path from the start to the end.
  count_type min_count_;
  std::size_t room_;
  double cases_;
  std::size_t lines_ = 0;
  bool drops_noise_ = false;
};

}  // namespace tracefold::io::detail
