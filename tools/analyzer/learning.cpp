#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/automata/map_events.hpp>

#include "habits.hpp"
#include "protocol.hpp"
#include "protocol_model.hpp"

namespace protocols {

namespace {

using tracefold::event_id;

/// The traces of one kind of handle, over ids.
class kind_of_handle {
 public:
  explicit kind_of_handle(std::span<const handle_trace* const> traces) : kind_(traces[0]->kind) {
    learn_failure_tests(traces);
    for (const handle_trace* trace : traces) {
      path made{functions_.intern(trace->function), trace->start, {}, trace->is_complete};
      for (const auto& [name, result] : trace->calls) {
        const auto test = failure_tests_.find(name);
        made.steps.push_back(
            {names_.intern(name), test != failure_tests_.end() && test->second.holds(result)});
      }
      if (is_creation(trace->calls[0].first)) {
        creations_.insert(made.steps[0].event);
      }
      // A handle that was never made has no protocol.
      if (!made.steps[0].has_failed || !creations_.contains(made.steps[0].event)) {
        paths_.push_back(std::move(made));
      }
    }
  }

  /// A family is the handles whose creations share a release. Those that came from elsewhere join
  /// the largest.
  [[nodiscard]] std::vector<protocol> learn() const {
    auto releases = find_releases(paths_, creations_);
    std::erase_if(releases, [this](const auto& pair) {
      return !creations_.contains(pair.first) || gives_plain_value(pair.first, pair.second) ||
             !is_usually_released(pair.first, pair.second, paths_);
    });
    std::vector<std::vector<path>> families;
    std::vector<path> others = paths_;
    for (const flag& group : group_by_release(releases)) {
      const auto is_member = [&](const path& one) {
        return group.raised_by.contains(one.steps[0].event);
      };
      std::ranges::copy_if(others, std::back_inserter(families.emplace_back()), is_member);
      std::erase_if(others, is_member);
    }
    std::ranges::sort(families, std::greater{}, [](const auto& paths) {
      return std::pair(paths.size(), paths[0].steps[0].event);
    });
    families.resize(std::max<std::size_t>(families.size(), 1));
    for (path& one : others) {
      if (creations_.contains(one.steps[0].event)) {
        one.steps.erase(one.steps.begin());
        one.start = origin::borrowed;
      }
      if (!one.steps.empty() && !is_untyped(kind_)) {
        families[0].push_back(std::move(one));
      }
    }
    std::vector<protocol> found;
    for (std::vector<path>& paths : families) {
      if (const habits known = find_habits(std::move(paths), creations_); !known.flags.empty()) {
        found.push_back({kind_ + '-' + function_of(names_[*known.flags[0].lowered_by.begin()]),
                         kind_, model_of(known), witnesses_of(known)});
      }
    }
    return found;
  }

 private:
  /// Whether `creation` gives a value, such as a length, that merely goes straight into one of the
  /// `last_calls`. A real handle is used on the way there. Its own type, as the first argument of
  /// those calls, is proof enough too.
  [[nodiscard]] bool gives_plain_value(event_id creation, const event_set& last_calls) const {
    const bool is_first_argument = !std::ranges::all_of(
        last_calls, [this](event_id call) { return is_later_argument(names_[call]); });
    const auto has_use = [&](const path& one) {
      // What one call releases is a handle whichever call has made it.
      return (one.steps[0].event == creation || is_first_argument) &&
             last_calls.contains(one.steps.back().event) &&
             std::ranges::any_of(std::span(one.steps).subspan(1), [&](const step& call) {
               return !last_calls.contains(call.event);
             });
    };
    return (!is_first_argument || is_untyped(kind_)) && std::ranges::none_of(paths_, has_use);
  }

  /// A function that tests a result does less with the handle after a failure than after a success.
  void learn_failure_tests(std::span<const handle_trace* const> traces) {
    // By event and function: for each test, the most calls that follow if it holds, and if it
    // cannot.
    std::map<std::pair<std::string, std::string>,
             std::array<std::array<std::size_t, 2>, failure_tests.size()>>
        longest;
    for (const handle_trace* trace : traces) {
      for (std::size_t i = 0; i < trace->calls.size(); ++i) {
        const auto& [name, result] = trace->calls[i];
        for (std::size_t test = 0; result != any_sign && test < failure_tests.size(); ++test) {
          std::size_t& most =
              longest[{name, trace->function}][test][failure_tests[test].holds(result) ? 1 : 0];
          most = std::max(most, trace->calls.size() - i);
        }
      }
    }
    std::map<std::string, std::array<int, failure_tests.size()>> votes;
    for (const auto& [call, by_test] : longest) {
      for (std::size_t test = 0; test < failure_tests.size(); ++test) {
        if (const auto [succeeded, failed] = by_test[test];
            failed != 0 && succeeded != 0 && failed != succeeded) {
          votes[call.first][test] += failed < succeeded ? 1 : -1;
        }
      }
    }
    for (const auto& [name, counts] : votes) {
      if (const auto* best = std::ranges::max_element(counts); *best > 0) {
        failure_tests_.emplace(name,
                               failure_tests[static_cast<std::size_t>(best - counts.begin())]);
      }
    }
  }

  /// The protocol, with the events' names.
  [[nodiscard]] tracefold::nfa<std::string> model_of(const habits& known) const {
    std::vector<step> calls;
    for (const event_id event : known.events) {
      calls.push_back({event});
      if (failure_tests_.contains(names_[event])) {
        calls.push_back({event, true});
      }
    }
    return tracefold::map_events(learn_model(known, calls, creations_), [this](step call) {
      const std::string& name = names_[call.event];
      return call.has_failed ? name + std::string(failure_tests_.at(name).suffix) : name;
    });
  }

  /// The functions that break no habit, by the calls that they make.
  [[nodiscard]] std::map<std::string, witnesses> witnesses_of(const habits& known) const {
    function_set breaking;
    for (const flag& one : known.flags) {
      const ballot votes(one, known.paths);
      for (const auto& [event, needed] : one.needs) {
        breaking.merge(
            function_set(votes.functions(event, needed == level::on ? level::off : level::on)));
      }
    }
    std::map<event_id, function_set> callers;
    for (const path& one : known.paths) {
      for (const step& call :
           breaking.contains(one.function) ? std::span<const step>() : one.steps) {
        callers[call.event].insert(one.function);
      }
    }
    constexpr std::size_t most_examples = 3;
    std::map<std::string, witnesses> by_event;
    for (const auto& [event, functions] : callers) {
      witnesses& own = by_event[names_[event]] = {functions.size(), {}};
      for (auto one = functions.begin();
           one != functions.end() && own.examples.size() < most_examples; ++one) {
        own.examples.push_back(functions_[static_cast<event_id>(*one)]);
      }
    }
    return by_event;
  }

  std::string kind_;
  tracefold::alphabet<std::string> names_;
  tracefold::alphabet<std::string> functions_;
  std::map<std::string, failure_test> failure_tests_;
  event_set creations_;
  std::vector<path> paths_;
};

/// Drops each protocol whose releases all acquire the handles of other protocols. Its value, such
/// as a file's name, is only an argument of those calls.
void drop_arguments_of_acquires(std::vector<protocol>& all) {
  std::set<std::string> acquires;
  for (const protocol& one : all) {
    for (const auto& [event, users] : one.by_event) {
      if (is_creation(event)) {
        acquires.insert(function_of(event));
      }
    }
  }
  std::erase_if(all, [&](const protocol& one) {
    bool has_own_release = false;
    for (const auto step : one.model.transitions()) {
      const bool releases = !one.model.is_accepting(step.source) &&
                            one.model.is_accepting(step.target) && !is_failure(step.event);
      has_own_release |= releases && !acquires.contains(function_of(step.event));
    }
    return !has_own_release && one.model.accepting_count() != one.model.state_count();
  });
}

}  // namespace

std::vector<protocol> learn_protocols(const std::set<handle_trace>& traces) {
  std::map<std::string, std::vector<const handle_trace*>> by_kind;
  for (const handle_trace& trace : traces) {
    by_kind[trace.kind].push_back(&trace);
  }
  constexpr std::size_t longest_name = 100;
  std::vector<protocol> all;
  std::map<std::string, int> name_uses;
  for (const auto& [kind, own_traces] : by_kind) {
    for (protocol& found : kind_of_handle(own_traces).learn()) {
      found.name.resize(std::min(found.name.size(), longest_name));
      std::ranges::replace_if(
          found.name, [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '-'; },
          '_');
      if (const int uses = ++name_uses[found.name]; uses > 1) {
        found.name += '.' + std::to_string(uses);
      }
      all.push_back(std::move(found));
    }
  }
  drop_arguments_of_acquires(all);
  return all;
}

}  // namespace protocols
