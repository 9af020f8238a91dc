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

#include <tracefold/automata/minimize.hpp>

#include "habits.hpp"
#include "protocol.hpp"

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
      return !creations_.contains(pair.first) || gives_plain_value(pair.first, pair.second);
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
  /// `last_calls`. A real handle is the first argument of its release, or is used on the way there.
  [[nodiscard]] bool gives_plain_value(event_id creation, const event_set& last_calls) const {
    const auto is_later = [this](event_id call) { return is_later_argument(names_[call]); };
    const auto has_use = [&](const path& one) {
      return one.steps[0].event == creation && last_calls.contains(one.steps.back().event) &&
             std::ranges::any_of(std::span(one.steps).subspan(1), [&](const step& call) {
               return !last_calls.contains(call.event);
             });
    };
    return std::ranges::all_of(last_calls, is_later) && std::ranges::none_of(paths_, has_use);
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

  /// The automaton whose states are the levels of all flags, and whose transitions keep every
  /// habit.
  [[nodiscard]] tracefold::nfa<std::string> model_of(const habits& known) const {
    tracefold::alphabet<std::vector<level>> states;
    tracefold::nfa_builder<std::string> builder;
    builder.add_initial(states.intern(std::vector(known.flags.size(), level::off)));
    for (tracefold::state_id state = 0; state < states.size(); ++state) {
      const std::vector<level> levels = states[state];
      const auto allows = [&](event_id event) {
        return std::ranges::equal(known.flags, levels, [event](const flag& one, level now) {
          return one.allows(now, event);
        });
      };
      const auto add = [&](step call, const std::string& name) {
        std::vector<level> next(levels.size());
        std::ranges::transform(known.flags, levels, next.begin(),
                               [call](const flag& one, level now) { return one.after(now, call); });
        builder.add_transition(state, name, states.intern(next));
      };
      for (const event_id event : known.events) {
        if (allows(event) && (state == 0 || !creations_.contains(event))) {
          add({event}, names_[event]);
          if (const auto test = failure_tests_.find(names_[event]); test != failure_tests_.end()) {
            add({event, true}, names_[event] + std::string(test->second.suffix));
          }
        }
      }
      if (allows(path_end)) {
        builder.add_accepting(state);
      }
    }
    return tracefold::minimize(builder.build()).value();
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
  return all;
}

}  // namespace protocols
