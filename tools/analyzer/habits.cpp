#include "habits.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace protocols {

namespace {

using tracefold::event_id;

// That a handle is released, and how, is settled by a few functions. That one step needs another
// comes about by chance far more often, and so takes more.
constexpr standard for_releases{3, 3};
// A function that releases a created handle on only some paths still shows how that is done.
constexpr standard for_created{3, 2, true};
constexpr standard for_known_calls{2, 2};
constexpr standard for_steps{5, 4};

constexpr std::size_t most_flags = 10;  // Each can triple the states of the protocol.

/// Whether `release` is habitually the last call on the paths that start with one of `acquires`, or
/// the last before that comes again.
bool is_final(const event_set& acquires, event_id release, std::span<const path> paths) {
  function_set keeping;
  function_set breaking;
  for (const path& one : paths) {
    const event_id acquire = one.steps[0].event;
    for (std::size_t i = 1; acquires.contains(acquire) && i < one.steps.size(); ++i) {
      if (one.steps[i].event == release) {
        (i + 1 == one.steps.size() || one.steps[i + 1].event == acquire ? keeping : breaking)
            .insert(one.function);
      }
    }
  }
  return for_known_calls.is_met(keeping, breaking);
}

/// The events that come while a main flag is on, and before a release, in at least two functions.
event_set find_uses(const flag& held, std::span<const path> paths) {
  std::map<event_id, function_set> users;
  for (const path& one : paths) {
    bool is_held = false;
    std::vector<event_id> since_acquire;
    for (const step& call : one.steps) {
      const bool is_release = held.lowered_by.contains(call.event);
      for (const event_id use : is_held&& is_release ? since_acquire : std::vector<event_id>()) {
        users[use].insert(one.function);
      }
      if (is_release || held.raised_by.contains(call.event)) {
        is_held = !is_release;
        since_acquire.clear();
      } else {
        since_acquire.push_back(call.event);
      }
    }
  }
  event_set uses;
  for (const auto& [use, functions] : users) {
    if (functions.size() >= for_known_calls.least_witnesses) {
      uses.insert(use);
    }
  }
  return uses;
}

/// Any other call may take the handle over, so a path says nothing from there on.
std::vector<path> cut_to(const event_set& events, std::vector<path> paths) {
  for (path& one : paths) {
    const auto unknown = std::ranges::find_if(
        one.steps, [&](const step& call) { return !events.contains(call.event); });
    one.is_complete &= unknown == one.steps.end();
    one.steps.erase(unknown, one.steps.end());
  }
  std::erase_if(paths, [](const path& one) { return one.steps.empty(); });
  return paths;
}

event_set events_around(const flag& held, std::span<const path> paths) {
  event_set events = find_uses(held, paths);
  events.insert(held.raised_by.begin(), held.raised_by.end());
  events.insert(held.lowered_by.begin(), held.lowered_by.end());
  return events;
}

/// Whether the acquires of `held` are habitually released, and its releases habitually acquired.
bool is_real_pair(const flag& held, const std::vector<path>& paths, bool is_created) {
  const ballot votes(held, cut_to(events_around(held, paths), paths));
  std::size_t paired = 0;
  std::size_t alone = 0;
  for (const event_id release : held.lowered_by) {
    paired += votes.functions(release, level::on).size();
    alone += votes.functions(release, level::unknown).size();
  }
  return is_created ? votes.shows(path_end, level::off, for_created)
                    : votes.shows(path_end, level::off, for_releases) && 2 * alone <= paired;
}

void add_main_habits(flag& held, const habits& known, const event_set& creations) {
  const ballot votes(held, known.paths);

  held.needs[path_end] = level::off;
  for (const event_id event : known.events) {
    const level wanted = held.raised_by.contains(event) ? level::off : level::on;
    // Borrowed handles count too: a second acquire or release can only be seen after a first.
    function_set keeping = votes.functions(event, wanted);
    if (wanted == level::off) {
      keeping.merge(function_set(votes.functions(event, level::unknown)));
    }

    if (creations.contains(event)
            ? wanted == level::off
            : for_known_calls.is_met(
                  keeping, votes.functions(event, wanted == level::on ? level::off : level::on))) {
      held.needs[event] = wanted;
    }
  }
}

/// Adds the habits of a flag about steps that have enough evidence.
void add_step_habits(flag& between, const ballot& votes, const habits& known) {
  for (const event_id event : known.events) {
    const bool is_acquire = std::ranges::any_of(known.flags, [&](const flag& other) {
      return other.is_main && other.raised_by.contains(event);
    });
    if (!is_acquire && !between.raised_by.contains(event) &&
        votes.shows(event, level::on, for_steps)) {
      between.needs[event] = level::on;
    }
  }
  if (const event_id own = *between.raised_by.begin();
      !between.needs.empty() && votes.shows(own, level::off, for_steps)) {
    between.needs[own] = level::off;
  }
}

/// Whether `event` is a step of a protocol, which is not taken twice in a row, as a plain use is.
bool is_single_step(event_id event, std::span<const path> paths) {
  function_set keeping;
  function_set breaking;
  for (const path& one : paths) {
    for (std::size_t i = 0; i < one.steps.size(); ++i) {
      if (one.steps[i].event == event) {
        (i != 0 && one.steps[i - 1].event == event ? breaking : keeping).insert(one.function);
      }
    }
  }
  return for_steps.is_met(keeping, breaking);
}

/// The flags of the steps between acquire and release: that one has happened, and that one awaits
/// another.
std::vector<flag> find_step_flags(const habits& known) {
  event_set acquires;
  event_set releases;
  for (const flag& held : known.flags) {
    acquires.insert(held.raised_by.begin(), held.raised_by.end());
    releases.insert(held.lowered_by.begin(), held.lowered_by.end());
  }
  event_set steps = known.events;
  std::erase_if(
      steps, [&](event_id event) { return acquires.contains(event) || releases.contains(event); });
  event_set single_steps = steps;
  std::erase_if(single_steps, [&](event_id event) { return !is_single_step(event, known.paths); });
  std::vector<flag> found;
  for (const event_id first : steps) {
    flag happened{{first}, acquires};
    const ballot votes(happened, known.paths);
    if (votes.functions(first, level::off).size() < for_steps.least_witnesses) {
      continue;
    }
    add_step_habits(happened, votes, known);
    // Only the functions that take the first step have a say in whether a second must follow.
    std::vector<path> taking = known.paths;
    std::erase_if(taking, [&](const path& one) {
      return std::ranges::count(one.steps, first, &step::event) == 0;
    });
    for (const event_id second : single_steps) {
      flag awaiting{{first}, acquires};
      awaiting.lowered_by.insert(second);

      if (second != first && ballot(awaiting, taking).shows(path_end, level::off, for_steps)) {
        add_step_habits(awaiting, ballot(awaiting, known.paths), known);
        awaiting.needs[path_end] = level::off;
        for (const event_id release : releases) {
          awaiting.needs[release] = level::off;
        }
        found.push_back(std::move(awaiting));
      }
    }
    if (!happened.needs.empty() && single_steps.contains(first)) {
      found.push_back(std::move(happened));
    }
  }
  return found;
}

}  // namespace

bool standard::is_met(const function_set& keeping, const function_set& breaking) const {
  const auto witnesses = static_cast<std::size_t>(std::ranges::count_if(
      keeping, [&](std::size_t function) { return !breaking.contains(function); }));
  const std::size_t undecided = keeping.size() - witnesses;
  const std::size_t breaches = breaking.size() - (excuses_lapses ? undecided : 0);
  return witnesses >= least_witnesses && witnesses >= witnesses_per_breach * breaches;
}

ballot::ballot(const flag& subject, std::span<const path> paths) {
  for (const path& one : paths) {
    level now = one.start == origin::fresh ? level::off : level::unknown;
    bool came_raised = false;  // Then it is the caller's to lower.
    for (const step& call : one.steps) {
      functions_[{call.event, now}].insert(one.function);
      came_raised |=
          now == level::unknown && subject.is_main && subject.lowered_by.contains(call.event);
      now = subject.after(now, call);
    }
    if (one.is_complete && !came_raised) {
      functions_[{path_end, now}].insert(one.function);
    }
  }
}

std::map<event_id, event_set> find_releases(std::span<const path> paths,
                                            const event_set& creations) {
  std::map<event_id, std::map<event_id, function_set>> enders;
  std::map<event_id, function_set> enders_of_any;
  for (const path& one : paths) {
    if (one.is_complete && one.steps.front().event != one.steps.back().event) {
      enders[one.steps.front().event][one.steps.back().event].insert(one.function);
      enders_of_any[one.steps.back().event].insert(one.function);
    }
  }
  std::map<event_id, event_set> releases;
  for (auto& [acquire, by_last] : enders) {
    // A call that releases one created handle releases any, so all of them have a say.
    const event_set acquires = creations.contains(acquire) ? creations : event_set{acquire};
    std::erase_if(by_last,
                  [&](const auto& last) { return !is_final(acquires, last.first, paths); });
    std::size_t most = 0;
    for (const auto& [last, functions] : by_last) {
      most = std::max(most, enders_of_any[last].size());
    }
    // A call that ends far fewer paths is more likely to take the handle over than to release it.
    constexpr std::size_t far_fewer = 5;
    for (const auto& [last, functions] : by_last) {
      if (functions.size() >= for_known_calls.least_witnesses &&
          far_fewer * enders_of_any[last].size() >= most) {
        releases[acquire].insert(last);
      }
    }
  }
  return releases;
}

bool is_usually_released(event_id creation, const event_set& releases,
                         std::span<const path> paths) {
  constexpr standard majority{1, 1};
  function_set keeping;
  function_set breaking;
  for (const path& one : paths) {
    if (one.is_complete && one.steps[0].event == creation) {
      const auto is_release = [&](const step& call) { return releases.contains(call.event); };
      if (std::ranges::any_of(one.steps, is_release)) {
        keeping.insert(one.function);
      } else if (one.steps.size() == 1) {
        breaking.insert(one.function);
      }
    }
  }
  return majority.is_met(keeping, breaking);
}

std::vector<flag> group_by_release(const std::map<event_id, event_set>& releases) {
  std::vector<flag> groups;
  for (const auto& [acquire, own_releases] : releases) {
    flag joined{{acquire}, own_releases, true};
    for (flag& other : groups) {
      if (std::ranges::find_first_of(other.lowered_by, own_releases) != other.lowered_by.end()) {
        joined.raised_by.merge(other.raised_by);
        joined.lowered_by.merge(other.lowered_by);
      }
    }
    std::erase_if(groups, [](const flag& other) { return other.raised_by.empty(); });
    groups.push_back(std::move(joined));
  }
  return groups;
}

habits find_habits(std::vector<path> paths, const event_set& creations) {
  habits found;
  auto releases = find_releases(paths, creations);
  // Each pair is judged alone, since a plain use that starts some borrowed paths shares the
  // release.
  std::erase_if(releases, [&](const auto& pair) {
    return !creations.contains(pair.first) &&
           (std::ranges::any_of(releases,
                                [&](const auto& other) {
                                  return creations.contains(other.first) &&
                                         std::ranges::find_first_of(other.second, pair.second) !=
                                             other.second.end();
                                }) ||
            !is_real_pair({{pair.first}, pair.second, true}, paths, false));
  });
  for (flag& held : group_by_release(releases)) {
    if (is_real_pair(held, paths, creations.contains(*held.raised_by.begin()))) {
      found.events.merge(events_around(held, paths));
      found.flags.push_back(std::move(held));
    }
  }
  found.paths = cut_to(found.events, std::move(paths));
  for (flag& held : found.flags) {
    add_main_habits(held, found, creations);
  }
  std::ranges::move(find_step_flags(found), std::back_inserter(found.flags));
  found.flags.resize(std::min(found.flags.size(), most_flags));
  return found;
}

}  // namespace protocols
