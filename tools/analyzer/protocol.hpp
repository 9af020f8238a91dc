#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/reduce/reduce.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "handle_paths.hpp"

namespace protocols {

struct deviation {
  std::string rule;
  std::string message;
  const clang::FunctionDecl* function;
  clang::SourceLocation where;
};

/// How the functions of a program use one type of handle. Each function is judged by the others
/// only, and has one vote however many paths it has.
class protocol {
 public:
  void add(const clang::FunctionDecl& function, const std::set<path>& paths) {
    // Each translation unit has its own declaration of a function, so the first stands for all.
    const auto declaration_of = [this](const use& call) {
      return declarations_.try_emplace(call.callee->getQualifiedNameAsString(), call.callee)
          .first->second;
    };
    usage& own = usages_[&function];
    for (path trace : paths) {
      for (use& call : trace) {
        call.callee = declaration_of(call);
      }
      own.table.add(trace, &use::callee);
      own.paths.push_back(std::move(trace));
    }
  }

  [[nodiscard]] std::size_t function_count() const { return usages_.size(); }

  /// The reduced model of all functions, over their names, for drawing.
  [[nodiscard]] tracefold::nfa<std::string> named_model() const {
    tracefold::tail_table<event> all{tracefold::horizons<event>(1)};
    for (const auto& [function, own] : usages_) {
      all.merge(own.table);
    }
    const auto model = tracefold::reduce(all.model()).model;
    tracefold::alphabet<std::string> names;
    for (const event declared : model.events()) {
      names.intern(declared->getQualifiedNameAsString());
    }
    return {names, model.structure().draft()};
  }

  [[nodiscard]] std::vector<deviation> deviations() const {
    std::map<const clang::FunctionDecl*, habits> own_habits;
    habits all;
    for (const auto& [function, own] : usages_) {
      for (const auto& habit : own_habits[function] = habits_of(own.table.model())) {
        ++all[habit.first];
      }
    }
    std::vector<deviation> found;
    for (const auto& [function, own] : usages_) {
      habits others = all;
      for (const auto& habit : own_habits[function]) {
        --others[habit.first];
      }
      for (const path& trace : own.paths) {
        judge(*function, trace, others, found);
      }
    }
    return found;
  }

 private:
  using event = const clang::FunctionDecl*;
  enum class role : std::uint8_t { occurs, starts, ends, continues };
  /// In how many functions a call has each role.
  using habits = std::map<std::pair<event, role>, std::size_t>;

  struct usage {
    tracefold::tail_table<event> table{tracefold::horizons<event>(1)};
    std::vector<path> paths;
  };
  static constexpr std::size_t least_witnesses = 3;

  /// At k = 1 a state stands for the call that comes next.
  static habits habits_of(const tracefold::tail_model<event>& model) {
    habits seen;
    for (const auto step : model.transitions()) {
      seen[{step.event, role::occurs}] = 1;
      seen[{step.event, model.is_accepting(step.target) ? role::ends : role::continues}] = 1;
      if (model.is_initial(step.source)) {
        seen[{step.event, role::starts}] = 1;
      }
    }
    return seen;
  }

  static void judge(const clang::FunctionDecl& function, const path& trace, habits& others,
                    std::vector<deviation>& found) {
    const auto usually = [&](event call, role what) {
      return others[{call, role::occurs}] >= least_witnesses &&
             4 * others[{call, what}] >= 3 * others[{call, role::occurs}];
    };
    const auto rarely = [&](event call, role what) {
      return 4 * others[{call, what}] <= others[{call, role::occurs}];
    };
    const auto name = [](event call) { return "'" + call->getNameAsString() + "'"; };
    for (std::size_t i = 1; i < trace.size(); ++i) {
      const event before = trace[i - 1].callee;
      if (usually(before, role::ends) && rarely(before, role::continues) &&
          !usually(trace[i].callee, role::starts)) {
        found.push_back({"use-after-end",
                         name(trace[i].callee) + " after " + name(before) +
                             ", which elsewhere ends the handle's use",
                         &function, trace[i].site->getBeginLoc()});
        return;
      }
    }
    event closer = nullptr;
    for (const auto& [habit, functions] : habits(others)) {
      if (habit.second == role::ends && usually(habit.first, role::ends) &&
          (closer == nullptr || functions > others[{closer, role::ends}])) {
        closer = habit.first;
      }
    }
    const event first = trace.front().callee;
    if (closer != nullptr && usually(first, role::starts) && !usually(first, role::ends) &&
        rarely(trace.back().callee, role::ends) &&
        4 * others[{closer, role::ends}] >= 3 * others[{first, role::occurs}]) {
      found.push_back({"missing-end",
                       "a path from " + name(first) + " ends without " + name(closer), &function,
                       trace.front().site->getBeginLoc()});
    }
  }

  std::map<std::string, event> declarations_;
  std::map<const clang::FunctionDecl*, usage> usages_;
};

}  // namespace protocols
