#include <algorithm>
#include <numeric>

#include <tracefold/tracefold.hpp>

#include "support/horizon_cases.hpp"
#include "support/naive.hpp"

namespace {

TEST_CASE("mk-Tails is its definition, for packed and for wide windows") {
  test::for_seeds(500, [](test::dice& random) {
    const auto given =
        random.below(3) == 0 ? test::random_case(random, 40, 60) : test::random_case(random, 5);
    const auto model = given.model();
    REQUIRE(naive::spelled_out(model) == naive::mk_tails(given.log, given.k, given.k_for));
    CHECK(std::ranges::all_of(given.log,
                              [&](const test::word& trace) { return model.accepts(trace); }));
    CHECK(tracefold::trim(model).state_count() == model.state_count());
  });
}

TEST_CASE("one level is k-Tails") {
  test::for_seeds(50, [](test::dice& random) {
    const auto log = tracefold::make_log(random.log(10, 4, 10));
    const std::size_t k = random.between(1, 5);
    CHECK(tracefold::mk_tails(log, tracefold::horizons<char>(k).with(k, {'a', 'b'})).structure() ==
          tracefold::k_tails(log, k).structure());
  });
}

TEST_CASE("interleaved traces in merged tables give the joined log's model") {
  test::for_seeds(200, [](test::dice& random) {
    const auto given = test::random_case(random, random.below(2) == 0 ? 4 : 25, 70);
    std::vector tables(2, tracefold::tail_table<char>(given.policy()));
    std::vector<tracefold::open_trace> open(given.log.size());
    std::vector<std::size_t> done(given.log.size());
    std::vector<std::size_t> live(given.log.size());
    std::iota(live.begin(), live.end(), std::size_t{0});
    while (!live.empty()) {
      const std::size_t i = live[random.below(live.size())];
      if (done[i] == given.log[i].size()) {
        tables[i % 2].close(open[i]);
        std::erase(live, i);
      } else {
        tables[i % 2].push(open[i], given.log[i][done[i]++]);
      }
    }
    tables[0].merge(tables[1]);
    CHECK(tables[0].model().structure() == given.model().structure());
  });
}

TEST_CASE("a table yields the model of any lower horizons") {
  test::for_seeds(100, [](test::dice& random) {
    const auto lower = test::random_case(random, 5);
    const auto table =
        tracefold::make_tail_table(tracefold::make_log(lower.log), tracefold::horizons<char>(5));
    CHECK(naive::spelled_out(table.model_for(lower.policy())) ==
          naive::mk_tails(lower.log, lower.k, lower.k_for));
    CHECK_THROWS_AS((void)table.model_for(tracefold::horizons<char>(6)), std::invalid_argument);
  });
}

TEST_CASE("counts stay exact in the dense table, past 16 bits and across threads") {
  const test::words kinds = {"aaaaaaaaaaaaaaaaaaaaab", "abcabc", ""};
  test::tails_case given{{}, 1, {{'b', 3}}};
  constexpr std::size_t copies = 12'000;
  for (std::size_t i = 0; i < copies * kinds.size(); ++i) {
    given.log.push_back(kinds[i % kinds.size()]);
  }
  for (const auto& k_for : {given.k_for, {}}) {
    given.k_for = k_for;
    auto wanted = naive::mk_tails(kinds, given.k, given.k_for);
    const auto scale = [](auto& counts) {
      for (auto& entry : counts) {
        entry.second *= copies;
      }
    };
    scale(wanted.transitions);
    scale(wanted.initial);
    scale(wanted.accepting);
    CHECK(naive::spelled_out(tracefold::mk_tails(tracefold::make_log(given.log), given.policy(),
                                                 {.threads = 2})) == wanted);
  }
}

TEST_CASE("a growing alphabet outgrows the packed form without loss") {
  constexpr int events = 3000;
  tracefold::tail_table<int> table{tracefold::horizons<int>(6)};
  table.add(std::views::iota(0, events));
  table.add(std::views::iota(0, events));
  const auto model = table.model();
  CHECK(test::sizes_of(model) == test::sizes{events + 1, events, 1, 1});
  CHECK(std::ranges::all_of(model.structure().arcs(),
                            [](const auto& step) { return step.count == 2; }));
}

struct vowels_further {
  std::size_t operator()(char event) const { return event == 'a' || event == 'e' ? 3 : 1; }
  [[nodiscard]] static std::size_t default_k() { return 1; }
  [[nodiscard]] static std::size_t max_k() { return 3; }
};

TEST_CASE("horizons come by policy, predicate or set") {
  const test::words traces = test::dice(3).log(20, 6, 9);
  const auto log = tracefold::make_log(traces);
  const auto wanted = naive::mk_tails(traces, 1, {{'a', 3}, {'e', 3}});
  const tracefold::horizons<char> base(1);
  CHECK(naive::spelled_out(tracefold::mk_tails(log, vowels_further{})) == wanted);
  CHECK(naive::spelled_out(tracefold::mk_tails(log, base.with(3, std::set{'a', 'e'}))) == wanted);
  CHECK(naive::spelled_out(tracefold::mk_tails(
            log, base.with_if(3, [](char event) { return event % 4 == 1; }))) == wanted);
  CHECK(naive::spelled_out(tracefold::k_tails(log, SIZE_MAX)) == naive::mk_tails(traces, 100));
}

TEST_CASE("misuse of a table is reported") {
  CHECK_THROWS_AS(tracefold::horizons<char>(0), std::invalid_argument);
  tracefold::tail_table<char> table;
  CHECK(table.model().state_count() == 0);
  CHECK_THROWS_AS(table.merge(tracefold::tail_table<char>(tracefold::horizons<char>(3))),
                  std::invalid_argument);
}

TEST_CASE("a table that is restored without one of its entries gives no model") {
  for (const std::size_t k : {3U, 40U}) {
    tracefold::tail_table<char> whole{tracefold::horizons<char>(k)};
    auto part = whole;
    whole.add(std::string("abc"));
    std::ranges::for_each(whole.events(), [&](char event) { part.intern(event); });
    whole.for_each_tail([&](const auto& ids, tracefold::count_type count) {
      if (ids[0] != 1) {
        part.add_tail(ids, count);
      }
    });
    CHECK_THROWS_AS((void)part.model(), std::invalid_argument);
  }
}

TEST_CASE("a cancelled mk-Tails run says so") {
  const auto model = tracefold::k_tails(tracefold::make_log(test::words{"ab"}), 1,
                                        {.control = {test::always_stop{}}});
  CHECK(model.stopped() == tracefold::stop_reason::cancelled);
}

}  // namespace
