#include <vector>

#include <tracefold/tails/tail_table.hpp>

#include "support/naive.hpp"

namespace {

TEST_CASE("a table counts the traces that are closed, however they were forked or dropped") {
  test::for_seeds(60, [](test::dice& random) {
    struct branch {
      tracefold::open_trace open;
      test::word so_far;
    };
    const std::size_t k = random.between(1, 3);
    tracefold::tail_table<char> table{tracefold::horizons<char>(k).with(4, 'c')};
    std::vector<branch> branches(1);
    test::words closed;
    for (int step = 0; step < 24; ++step) {
      branch& one = branches[random.below(branches.size())];
      // A few traces grow past the length at which they keep counts instead of events.
      for (const char event :
           random.trace(random.between(2, 5), random.below(60) == 0 ? 9000 : 4)) {
        table.push(one.open, event);
        one.so_far += event;
      }
      if (const auto choice = random.below(3); choice == 0) {
        table.close(one.open);
        closed.push_back(std::exchange(one.so_far, {}));
      } else if (choice == 1) {
        branch copy = one;
        branches.push_back(std::move(copy));
      } else if (random.below(3) == 0) {
        one = {};
      }
    }
    CHECK(naive::spelled_out(table.model()) == naive::mk_tails(closed, k, {{'c', 4}}));
  });
}

TEST_CASE("a very long trace that arrives as ids counts only once it ends") {
  tracefold::tail_table<char> table{tracefold::horizons<char>(1)};
  const std::vector<tracefold::event_id> many(200'000, table.intern('a'));
  tracefold::open_trace trace;
  table.push_ids(trace, std::span(many));
  CHECK(table.model().state_count() == 0);
  table.push(trace, 'b');
  table.close(trace);
  CHECK(naive::spelled_out(table.model()) == naive::mk_tails({std::string(200'000, 'a') + 'b'}, 1));
}

}  // namespace
