#include <tracefold/tracefold.hpp>

#include "support/naive.hpp"

namespace {

TEST_CASE("a monitor fails at the first event that no accepted trace has") {
  using enum tracefold::rejection;
  const test::words candidates = test::all_words(2, 7);
  const test::words traces = test::all_words(3, 3);
  test::for_seeds(40, [&](test::dice& random) {
    const auto model = random.automaton(4, 2);
    const auto accepted = naive::language(model, candidates);
    const auto viable = [&](const test::word& prefix) {
      return std::ranges::any_of(
          accepted, [&](const test::word& trace) { return trace.starts_with(prefix); });
    };
    tracefold::monitor monitor(model);
    for (const test::word& trace : traces) {
      std::size_t position = 0;
      while (position < trace.size() && viable(trace.substr(0, position + 1))) {
        ++position;
      }
      const auto verdict = monitor.check(trace);
      REQUIRE(verdict.position == position);
      if (position == trace.size()) {
        REQUIRE(verdict.reason == (naive::accepts(model, trace) ? none : early_end));
      } else {
        REQUIRE(verdict.reason ==
                (model.events().find(trace[position]) ? unexpected_event : unknown_event));
      }
      std::vector<char> expected = {'a', 'b'};
      std::erase_if(expected,
                    [&](char event) { return !viable(trace.substr(0, position) + event); });
      REQUIRE(monitor.expected() == expected);
    }
  });
}

TEST_CASE("a monitor of a model beyond the cache follows lone states and sets alike") {
  constexpr tracefold::state_id length = 270'000;
  tracefold::nfa_builder<char> builder;
  for (tracefold::state_id state = 0; state < length; ++state) {
    builder.add_transition(state, 'a', state + 1).add_transition(state, 'b', state / 2);
    if (state % 3 == 0) {
      builder.add_transition(state, 'b', state + 1)
          .add_accepting(state)
          .add_transition(state, 'c', 1);
    }
  }
  const auto model = builder.add_initial(0).add_accepting(length).build();
  tracefold::monitor monitor(model);
  test::for_seeds(500, [&](test::dice& random) {
    const test::word trace = random.trace(3, 10);
    REQUIRE(monitor.check(trace).accepted() == model.accepts(trace));
    REQUIRE(monitor.expected().size() >= 2);
  });
}

}  // namespace
