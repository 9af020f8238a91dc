#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/core/ids.hpp>

#include "events.hpp"

namespace protocols {

/// A call on a path. `event` is an id of the names of one kind of handle.
struct step {
  tracefold::event_id event;
  bool has_failed = false;

  friend auto operator<=>(const step&, const step&) = default;
};

/// A `handle_trace` over ids, in which failures have been told from successes.
struct path {
  std::size_t function;
  origin start;
  std::vector<step> steps;
  bool is_complete;
};

using event_set = std::set<tracefold::event_id>;
using function_set = std::set<std::size_t>;

/// Stands for the end of a complete path, wherever an event can.
inline constexpr tracefold::event_id path_end = tracefold::no_id;

enum class level : std::uint8_t { off, on, unknown };

/// A fact about a handle that some events turn on and others off, such as "it is open", with the
/// habits that depend on it.
struct flag {
  event_set raised_by;
  event_set lowered_by;
  /// Whether it tells if the handle is held. Other flags are about the steps in between.
  bool is_main = false;
  /// The habits: the level that an event, or the end, needs.
  std::map<tracefold::event_id, level> needs{};

  /// A failed call may or may not have had its effect, and excuses the steps that were to follow.
  [[nodiscard]] level after(level before, step call) const {
    if (call.has_failed && (!is_main || raised_by.contains(call.event))) {
      return level::unknown;
    }
    return raised_by.contains(call.event)    ? level::on
           : lowered_by.contains(call.event) ? level::off
                                             : before;
  }

  [[nodiscard]] bool allows(level now, tracefold::event_id event) const {
    const auto needed = needs.find(event);
    return needed == needs.end() || now == level::unknown || now == needed->second;
  }
};

/// How much evidence a habit needs. A function keeps a habit only if all of its paths do, so a
/// function that breaks one is never a witness for it.
struct standard {
  std::size_t least_witnesses;
  std::size_t witnesses_per_breach;
  /// Whether a function that keeps the habit on some of its paths counts for neither side.
  bool excuses_lapses = false;

  [[nodiscard]] bool is_met(const function_set& keeping, const function_set& breaking) const;
};

/// Which functions meet each event, and the end, with one flag off and on.
class ballot {
 public:
  ballot(const flag& subject, std::span<const path> paths);

  /// Whether `event` habitually finds the flag at the level `wanted`.
  [[nodiscard]] bool shows(tracefold::event_id event, level wanted,
                           const standard& evidence) const {
    return evidence.is_met(functions(event, wanted),
                           functions(event, wanted == level::on ? level::off : level::on));
  }

  [[nodiscard]] const function_set& functions(tracefold::event_id event, level found) const {
    const auto known = functions_.find({event, found});
    return known == functions_.end() ? none_ : known->second;
  }

 private:
  std::map<std::pair<tracefold::event_id, level>, function_set> functions_;
  function_set none_;
};

/// The habits of one family of handles.
struct habits {
  std::vector<flag> flags;  ///< The main ones come first. Without any, nothing was learnt.
  event_set events;         ///< Those that are known not to take the handle over.
  std::vector<path> paths;  ///< Each is cut at its first other event.
};

/// For each event that starts some of `paths`, the calls that habitually end those paths.
std::map<tracefold::event_id, event_set> find_releases(std::span<const path> paths,
                                                       const event_set& creations);

/// Whether most functions that call `creation` release its handle on every path, and do not just
/// lose it.
bool is_usually_released(tracefold::event_id creation, const event_set& releases,
                         std::span<const path> paths);

/// Groups the events of `releases` that share a release, as the main flags to try.
std::vector<flag> group_by_release(const std::map<tracefold::event_id, event_set>& releases);

/// Finds the habits in the paths of one family. `creations` are the events that make a handle.
habits find_habits(std::vector<path> paths, const event_set& creations);

}  // namespace protocols
