#include <algorithm>
#include <iterator>
#include <set>

#include <tracefold/tracefold.hpp>

#include "support/naive.hpp"

namespace {

const test::words short_words = test::all_words(2, 5);

TEST_CASE("acceptance, reverse, trim, determinize and minimize keep to the language") {
  test::for_seeds(100, [](test::dice& random) {
    const auto model = random.automaton(6, 2);
    const auto reversed = tracefold::reverse(model);
    const auto trimmed = tracefold::trim(model);
    const auto deterministic = tracefold::determinize(model).value();
    const auto minimal = tracefold::minimize(model).value();
    for (const test::word& trace : short_words) {
      const bool wanted = naive::accepts(model, trace);
      REQUIRE(model.accepts(trace) == wanted);
      REQUIRE(reversed.accepts(test::word(trace.rbegin(), trace.rend())) == wanted);
      REQUIRE(trimmed.accepts(trace) == wanted);
      REQUIRE(deterministic.accepts(trace) == wanted);
      REQUIRE(minimal.accepts(trace) == wanted);
    }
    // Brzozowski: determinizing the reverse twice gives the minimal DFA.
    const auto once = tracefold::determinize(reversed).value();
    CHECK(minimal.state_count() == tracefold::determinize(tracefold::reverse(once))->state_count());
    CHECK(tracefold::determinize(minimal)->structure() ==
          tracefold::minimize(deterministic)->structure());
  });
}

TEST_CASE("intersect and unite match events by value") {
  const test::words candidates = test::all_words(3, 4);
  test::for_seeds(60, [&](test::dice& random) {
    const auto first = random.automaton(5, 2);
    const auto second = random.automaton(5, 3);
    const auto both = tracefold::intersect(first, second);
    const auto either = tracefold::unite(first, second);
    for (const test::word& trace : candidates) {
      REQUIRE(both.accepts(trace) ==
              (naive::accepts(first, trace) && naive::accepts(second, trace)));
      REQUIRE(either.accepts(trace) ==
              (naive::accepts(first, trace) || naive::accepts(second, trace)));
    }
  });
}

TEST_CASE("inclusion and equality agree with enumeration") {
  const test::words candidates = test::all_words(2, 7);
  test::for_seeds(150, [&](test::dice& random) {
    const auto first = random.automaton(3, 2);
    const auto second = random.automaton(3, 2);
    const auto accepted = naive::language(second, candidates);
    CHECK(tracefold::includes(first, second).value() ==
          (naive::language(first, accepted) == accepted));
    CHECK(tracefold::equivalent(first, second).value() ==
          (naive::language(first, candidates) == accepted));
  });
}

/// Accepts where the nth event from the end is 'a', which takes a DFA 2^n states.
test::letter_nfa nth_from_end(tracefold::state_id n) {
  tracefold::nfa_builder<char> builder;
  builder.add_initial(0)
      .add_accepting(n)
      .add_transition(0, 'a', 0)
      .add_transition(0, 'b', 0)
      .add_transition(0, 'a', 1);
  for (tracefold::state_id state = 1; state < n; ++state) {
    builder.add_transition(state, 'a', state + 1).add_transition(state, 'b', state + 1);
  }
  return builder.build();
}

TEST_CASE("mapping events maps the language, also where two become one") {
  test::for_seeds(60, [](test::dice& random) {
    const auto model = random.automaton(4, 3);
    const auto image = [](char event) { return event == 'a' ? 'b' : 'a'; };
    const auto mapped = tracefold::map_events(model, image);
    std::set<test::word> wanted;
    for (test::word trace : naive::language(model, test::all_words(3, 4))) {
      std::ranges::transform(trace, trace.begin(), image);
      wanted.insert(trace);
    }
    for (const test::word& trace : test::all_words(2, 4)) {
      REQUIRE(mapped.accepts(trace) == wanted.contains(trace));
    }
  });
}

TEST_CASE("determinizing stops at its limit, or when asked") {
  CHECK(tracefold::determinize(nth_from_end(8), {.state_limit = 256})->state_count() == 256);
  CHECK(tracefold::determinize(nth_from_end(8), {.state_limit = 255}).has_error());
  CHECK(tracefold::minimize(nth_from_end(40), {.state_limit = 1000}).error().cause.find("1000") !=
        std::string::npos);
  CHECK(tracefold::determinize(nth_from_end(40), {.control = {test::always_stop{}}}).has_error());
}

TEST_CASE("a dfa steps by event, and must be deterministic") {
  const auto model = tracefold::minimize(nth_from_end(1)).value();
  CHECK(model.is_accepting(*model.next(*model.start(), 'a')));
  CHECK_FALSE(model.next(*model.start(), 'z').has_value());
  CHECK_THROWS_AS(tracefold::dfa<char>(nth_from_end(2)), std::invalid_argument);
}

}  // namespace
