#pragma once

#include <array>
#include <cstddef>
#include <ostream>
#include <string>
#include <utility>

#include <tracefold/analysis/detail/print_event.hpp>
#include <tracefold/analysis/scores.hpp>
#include <tracefold/automata/partition.hpp>

namespace tracefold {

/// Prints the error's `message()`.
inline std::ostream& operator<<(std::ostream& out, const error& problem) {
  return out << problem.message();
}

/// Prints "positive", "negative" or "unlabelled".
inline std::ostream& operator<<(std::ostream& out, label mark) {
  return out << (mark == label::positive   ? "positive"
                 : mark == label::negative ? "negative"
                                           : "unlabelled");
}

/// Prints the reason in words, such as "unexpected event".
inline std::ostream& operator<<(std::ostream& out, rejection reason) {
  constexpr std::array words = {"none", "unknown event", "unexpected event", "early end"};
  return out << words[static_cast<std::size_t>(reason)];
}

/// Prints "accepted", or the likes of "rejected: early end at position 2".
inline std::ostream& operator<<(std::ostream& out, const verdict& said) {
  return said.accepted() ? out << "accepted"
                         : out << "rejected: " << said.reason << " at position " << said.position;
}

/// Prints how many traces of each label were classified rightly.
inline std::ostream& operator<<(std::ostream& out, const confusion& counts) {
  return out << "accepted " << counts.true_positives << " of " << counts.positives()
             << " positive, rejected " << counts.true_negatives << " of " << counts.negatives()
             << " negative";
}

/// Prints the blocks, as in "{0} {1 2}". Linear.
template <class Index, class Allocator>
std::ostream& operator<<(std::ostream& out, const partition<Index, Allocator>& blocks) {
  for (state_id number = 0; number < blocks.block_count(); ++number) {
    const char* before = number == 0 ? "{" : " {";
    for (const auto state : blocks.block(number)) {
      out << std::exchange(before, " ") << +state;
    }
    out << '}';
  }
  return out;
}

/// Prints a trace a line. An event that has no `<<` is printed as a number. Linear.
template <class Event, class Index, class Allocator>
std::ostream& operator<<(std::ostream& out, const trace_log<Event, Index, Allocator>& log) {
  for (std::size_t i = 0; i < log.size(); ++i) {
    const char* before = "";
    for (const auto id : log.ids(i)) {
      detail::print_event(out << std::exchange(before, " "), log.events(),
                          static_cast<event_id>(id));
    }
    out << '\n';
  }
  return out;
}

/// Prints the initial and the accepting states, and then a transition a line, as in "0 -open-> 1
/// (5)", with its count if it has one. It is for debugging; `io/` writes files that can be read
/// back. Linear.
template <class Event, class Index, class Allocator>
std::ostream& operator<<(std::ostream& out, const nfa<Event, Index, Allocator>& model) {
  for (const auto& [role, points] : {std::pair("initial:", model.structure().initial()),
                                     std::pair("accepting:", model.structure().accepting())}) {
    out << role;
    for (const endpoint& point : points) {
      out << ' ' << point.state;
    }
    out << '\n';
  }
  model.structure().for_each_edge([&](const edge& step) {
    detail::print_event(out << step.source << " -", model.events(), step.event);
    out << "-> " << step.target << (step.count == 0 ? "" : " (" + std::to_string(step.count) + ')')
        << '\n';
  });
  return out;
}

}  // namespace tracefold
