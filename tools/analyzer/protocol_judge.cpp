#include "protocol_judge.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace protocols {

namespace {

using model_type = tracefold::nfa<std::string>;
using tracefold::state_id;

/// For each state, the fewest successful calls after which the handle may end.
std::vector<std::size_t> calls_owed(const model_type& model) {
  std::vector<std::size_t> owed(model.state_count(), model.state_count());
  for (const tracefold::endpoint& end : model.structure().accepting()) {
    owed[end.state] = 0;
  }
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const auto step : model.transitions()) {
      if (!is_failure(step.event) && owed[step.target] + 1 < owed[step.source]) {
        owed[step.source] = owed[step.target] + 1;
        has_changed = true;
      }
    }
  }
  return owed;
}

/// The states that a handle reaches if no call fails.
std::set<state_id> ordinary_states(const model_type& model) {
  std::set<state_id> reached;
  for (const tracefold::endpoint& start : model.structure().initial()) {
    reached.insert(start.state);
  }
  for (std::size_t known = 0; known != reached.size();) {
    known = reached.size();
    for (const auto step : model.transitions()) {
      if (!is_failure(step.event) && reached.contains(step.source)) {
        reached.insert(step.target);
      }
    }
  }
  return reached;
}

/// The protocol for a handle that starts in an unknown state. It may end in any state that owes no
/// more calls than the first did, so there is a copy of the model for each number of calls owed.
model_type for_borrowed(const model_type& model) {
  const std::vector<std::size_t> owed = calls_owed(model);
  const auto states = static_cast<state_id>(model.state_count());
  std::map<std::size_t, state_id> first_of_copy;
  tracefold::nfa_builder<std::string> builder;
  for (const state_id start : ordinary_states(model)) {
    const auto next_copy = static_cast<state_id>(first_of_copy.size() * states);
    builder.add_initial(first_of_copy.try_emplace(owed[start], next_copy).first->second + start);
  }
  for (const auto& [allowed, first] : first_of_copy) {
    for (const auto step : model.transitions()) {
      builder.add_transition(first + step.source, step.event, first + step.target);
    }
    for (state_id state = 0; state < states; ++state) {
      if (owed[state] <= allowed) {
        builder.add_accepting(first + state);
      }
    }
  }
  return builder.build();
}

std::set<std::string> releases_of(const model_type& model) {
  std::set<std::string> releases;
  for (const auto step : model.transitions()) {
    if (!is_failure(step.event) && !model.is_accepting(step.source) &&
        model.is_accepting(step.target)) {
      releases.insert(step.event);
    }
  }
  return releases;
}

std::string joined(const std::set<std::string>& words, const char* glue) {
  std::string text;
  for (const std::string& word : words) {
    text.append(text.empty() ? "" : glue).append(word);
  }
  return text;
}

}  // namespace

protocol_judge::protocol_judge(std::vector<protocol> all) : protocols_(std::move(all)) {
  for (const protocol& one : protocols_) {
    tables_.push_back(
        {&one, origin::fresh, tracefold::compile(one.model).value(), releases_of(one.model)});
    tables_.push_back({&one, origin::borrowed, tracefold::compile(for_borrowed(one.model)).value(),
                       releases_of(one.model)});
  }
}

std::optional<progress> protocol_judge::begin(const std::string& kind, origin start,
                                              const std::string& event) {
  const auto found = std::ranges::find_if(tables_, [&](const table& one) {
    // A number or string from elsewhere is known to be a handle only once it is released.
    const bool is_handle =
        start == origin::fresh || !is_untyped(kind) || one.releases.contains(event);
    return one.start == start && one.source->kind == kind && one.steps.events().find(event) &&
           is_handle;
  });
  return found == tables_.end()
             ? std::nullopt
             : std::optional(progress{static_cast<std::uint32_t>(found - tables_.begin())});
}

std::optional<fault> protocol_judge::vet(const progress& so_far, const std::string& event) {
  const table& own = tables_[so_far.number];
  if (own.steps.next(so_far.at, event).fault != tracefold::rejection::unexpected_event) {
    return std::nullopt;
  }
  const std::string last =
      so_far.last_step == tracefold::no_id ? "" : own.steps.events()[so_far.last_step];
  const std::string call = function_of(event);
  if (own.releases.contains(last)) {
    return own.releases.contains(event)
               ? describe(so_far, rule::repeated_release,
                          call + " releases the handle again, after " + function_of(last), event)
               : describe(so_far, rule::use_after_end,
                          call + " uses the handle after " + function_of(last), event);
  }
  return event == last ? describe(so_far, rule::repeated_acquire, call + " is called again", event)
                       : describe(so_far, rule::missing_step,
                                  call + " comes too early" +
                                      (last.empty() ? "" : " after " + function_of(last)),
                                  event);
}

std::optional<progress> protocol_judge::advance(const progress& so_far, const std::string& event,
                                                signs result, const std::string& /*function*/) {
  const auto& steps = tables_[so_far.number].steps;
  tracefold::event_id id = steps.events().id_of(event);
  bool knows_failure = false;
  for (std::size_t test = 0; result != any_sign && test < failure_tests.size(); ++test) {
    if (const auto failed = steps.events().find(event + std::string(failure_tests[test].suffix))) {
      knows_failure = true;
      id = failure_tests[test].holds(result) ? *failed : id;
    }
  }
  const tracefold::cursor next = steps.next_id(so_far.at, id);
  // An unknown call may take the handle over. And an acquire or a step whose result is not 0 may
  // have failed in a way that the protocol has never seen.
  const bool may_have_failed = !knows_failure && (result & zero) == 0 && next != so_far.at &&
                               !tables_[so_far.number].releases.contains(event);
  if (next.has_failed() || may_have_failed) {
    return std::nullopt;
  }
  const bool is_use =
      !tables_[so_far.number].releases.contains(event) && steps.next(next, event) == next;
  return progress{so_far.number, next,
                  is_use && so_far.last_step != tracefold::no_id ? so_far.last_step
                                                                 : steps.events().id_of(event)};
}

std::optional<fault> protocol_judge::finish(const progress& so_far,
                                            const std::string& /*function*/) {
  const table& own = tables_[so_far.number];
  if (own.steps.could_end(so_far.at) || own.releases.empty()) {
    return std::nullopt;
  }
  const auto callers_of = [&](const std::string& event) {
    const auto known = own.source->by_event.find(event);
    return known == own.source->by_event.end() ? 0 : known->second.count;
  };
  return describe(
      so_far, rule::missing_end,
      "the handle is left open after " + function_of(own.steps.events()[so_far.last_step]),
      *std::ranges::max_element(own.releases, {}, callers_of));
}

fault protocol_judge::describe(const progress& so_far, rule broken, std::string message,
                               const std::string& proper_call) {
  const table& own = tables_[so_far.number];
  std::set<std::string> expected;
  for (const std::string& event : own.steps.expected(so_far.at)) {
    if (!is_failure(event) && !is_creation(event) &&
        own.steps.next(so_far.at, event) != so_far.at) {
      expected.insert(function_of(event));
    }
  }
  message += "; expected " + (expected.empty() ? "no further call" : joined(expected, " or "));
  const auto known = own.source->by_event.find(proper_call);
  if (known == own.source->by_event.end()) {
    return {broken, message};
  }
  const auto& [count, examples] = known->second;
  message += ". " + std::to_string(count) + " functions call " + function_of(proper_call) +
             " properly, such as " + joined({examples.begin(), examples.end()}, ", ");
  support_[message] = count;
  return {broken, message};
}

}  // namespace protocols
