#include <map>
#include <type_traits>
#include <unordered_set>
#include <vector>

#include <tracefold/tracefold.hpp>

#include "support/random.hpp"

namespace {

static_assert(std::is_trivially_copyable_v<tracefold::cursor> && sizeof(tracefold::cursor) <= 8);
static_assert(std::totally_ordered<tracefold::cursor> &&
              tracefold::hashable_event<tracefold::cursor>);

TEST_CASE("a cursor says what a monitor says") {
  test::for_seeds(300, [](test::dice& random) {
    const auto model = random.automaton(5, 2);
    const auto compiled = tracefold::compile(model).value();
    tracefold::monitor watcher(model);
    tracefold::cursor at = decltype(compiled)::start();
    for (const char event : random.trace(3, 6)) {
      at = compiled.next(at, event);
      REQUIRE(watcher.push(event) == !at.has_failed());
      CHECK(compiled.verdict_at(at) == watcher.current().reason);
      CHECK(compiled.could_end(at) == watcher.could_end());
      auto expected = compiled.expected(at);
      CHECK(std::vector<char>(expected.begin(), expected.end()) == watcher.expected());
    }
  });
}

TEST_CASE("cursors that go round a loop are equal") {
  const auto compiled =
      tracefold::compile(tracefold::k_tails(tracefold::make_log(test::words{"abbc"}), 1)).value();
  std::unordered_set<tracefold::cursor> seen;
  tracefold::cursor at;
  for (const char event : std::string("abbbbb")) {
    seen.insert(at = compiled.next(at, event));
  }
  CHECK(seen.size() == 2);
}

TEST_CASE("a model too large for a table still steps") {
  tracefold::nfa_builder<int> chain;
  for (int i = 0; i < 5000; ++i) {
    chain.add_transition(static_cast<tracefold::state_id>(i), i,
                         static_cast<tracefold::state_id>(i + 1));
  }
  const auto compiled =
      tracefold::compile(chain.add_initial(0).add_accepting(5000).build()).value();
  CHECK_FALSE(compiled.next(compiled.next({}, 0), 1).has_failed());
  CHECK(compiled.next({}, 1).fault == tracefold::rejection::unexpected_event);
}

TEST_CASE("a keyed monitor gives interleaved traces the verdicts that they have alone") {
  test::for_seeds(100, [](test::dice& random) {
    const auto model = random.automaton(4, 2);
    tracefold::keyed_monitor<unsigned, char> all(tracefold::compile(model).value());
    tracefold::monitor alone(model);
    std::map<unsigned, test::word> open;
    for (int step = 0; step < 40; ++step) {
      const unsigned key = random.below(5);
      if (random.below(4) == 0) {
        CHECK(all.close(key) == alone.check(open[key]));
        open.erase(key);
      } else {
        all.push(key, (open[key] += random.letter(2)).back());
      }
    }
    CHECK(all.size() == open.size());
    all.close_all(
        [&](unsigned key, tracefold::verdict said) { CHECK(said == alone.check(open.at(key))); });
    CHECK(all.size() == 0);
  });
}

}  // namespace
