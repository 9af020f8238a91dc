#pragma once

// The definitions, run literally and slowly. They share no logic with the library.
#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "random.hpp"

namespace naive {

inline constexpr char end_marker = '$';

/// States are named by their windows.
struct model {
  std::map<std::tuple<std::string, char, std::string>, std::size_t> transitions;
  std::map<std::string, std::size_t> initial;
  std::map<std::string, std::size_t> accepting;

  friend bool operator==(const model&, const model&) = default;
};

inline model mk_tails(const test::words& log, std::size_t k,
                      const std::map<char, std::size_t>& k_for = {}) {
  std::set<std::size_t, std::greater<>> levels{k};
  for (const auto& [event, level] : k_for) {
    levels.insert(level);
  }
  const auto window = [&](const std::string& closed, std::size_t at) {
    for (const std::size_t level : levels) {
      std::string ahead = closed.substr(at, level);
      if (std::ranges::any_of(ahead, [&](char event) {
            return (k_for.contains(event) ? k_for.at(event) : k) == level;
          })) {
        return ahead;
      }
    }
    return std::string("no window");
  };
  model made;
  for (const test::word& trace : log) {
    const std::string closed = trace + end_marker;
    ++made.initial[window(closed, 0)];
    ++made.accepting[window(closed, trace.size())];
    for (std::size_t at = 0; at < trace.size(); ++at) {
      ++made.transitions[{window(closed, at), trace[at], window(closed, at + 1)}];
    }
  }
  return made;
}

/// A library model in the same form.
template <class TailModel>
model spelled_out(const TailModel& built) {
  const auto name = [&](tracefold::state_id state) {
    std::string text;
    for (const char event : built.window(state)) {
      text += event;
    }
    return built.window_ends_trace(state) ? text + end_marker : text;
  };
  model made;
  for (const auto step : built.transitions()) {
    made.transitions[{name(step.source), step.event, name(step.target)}] = step.count;
  }
  for (const auto& point : built.structure().initial()) {
    made.initial[name(point.state)] = point.count;
  }
  for (const auto& point : built.structure().accepting()) {
    made.accepting[name(point.state)] = point.count;
  }
  return made;
}

inline bool accepts(const test::letter_nfa& automaton, const test::word& trace) {
  std::set<tracefold::state_id> now;
  for (const auto& point : automaton.structure().initial()) {
    now.insert(point.state);
  }
  for (const char event : trace) {
    std::set<tracefold::state_id> next;
    automaton.structure().for_each_edge([&](const tracefold::edge& step) {
      if (now.contains(step.source) && automaton.events()[step.event] == event) {
        next.insert(step.target);
      }
    });
    now = next;
  }
  return std::ranges::any_of(now, [&](auto state) { return automaton.is_accepting(state); });
}

/// The accepted traces among `candidates`.
inline test::words language(const test::letter_nfa& automaton, test::words candidates) {
  std::erase_if(candidates, [&](const test::word& trace) { return !accepts(automaton, trace); });
  return candidates;
}

/// Each state's block in the coarsest left-invariant partition, by repeated splitting.
inline std::vector<tracefold::state_id> left_blocks(const test::letter_nfa& automaton) {
  using past = std::set<std::pair<tracefold::state_id, char>>;
  std::vector<tracefold::state_id> block(automaton.state_count());
  for (std::vector<tracefold::state_id> before; before != block;) {
    before = block;
    std::vector<past> pasts(block.size());
    for (const auto step : automaton.transitions()) {
      pasts[step.target].emplace(before[step.source], step.event);
    }
    std::map<std::tuple<bool, tracefold::state_id, past>, tracefold::state_id> numbers;
    for (tracefold::state_id state = 0; state < block.size(); ++state) {
      const auto fresh = static_cast<tracefold::state_id>(numbers.size());
      block[state] =
          numbers.try_emplace({automaton.is_initial(state), before[state], pasts[state]}, fresh)
              .first->second;
    }
  }
  return block;
}

}  // namespace naive

namespace test {

/// States, transitions, initial states and accepting states.
using sizes = std::array<std::size_t, 4>;

template <class Nfa>
sizes sizes_of(const Nfa& model) {
  return {model.state_count(), model.transition_count(), model.initial_count(),
          model.accepting_count()};
}

}  // namespace test
