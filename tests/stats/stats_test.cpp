#include <cmath>
#include <numeric>

#include <tracefold/tracefold.hpp>

#include "support/random.hpp"

namespace {

/// The chance of all traces of up to `longest` events, and of all longer ones. z is an unknown
/// event.
double total_chance(tracefold::predictor<char> chances, std::size_t longest) {
  double total = 0;
  test::words traces = {""};
  while (!traces.empty()) {
    const test::word trace = std::move(traces.back());
    traces.pop_back();
    double surprise = 0;
    for (const char event : trace) {
      surprise += chances.push(event);
    }
    const double of_ending = chances.finish();
    REQUIRE(std::isfinite(surprise + of_ending));
    total += std::exp(-surprise - (trace.size() > longest ? 0 : of_ending));
    for (const char event : trace.size() > longest ? test::word() : "abz") {
      traces.push_back(trace + event);
    }
  }
  return total;
}

TEST_CASE("the probabilities of all traces add up to 1") {
  test::for_seeds(5, [](test::dice& random) {
    test::words traces = random.log(40, 2, 5);
    traces.emplace_back("ab");
    const auto log = tracefold::make_log(traces);
    const test::letter_nfa tails = tracefold::k_tails(log, 2);
    const test::letter_nfa reduced = tracefold::reduce(tracefold::k_tails(log, 1)).model;
    CHECK(total_chance(tracefold::predictor(tails), 5) == doctest::Approx(1));
    const tracefold::ensemble<test::letter_nfa> both({tails, reduced}, {{1, 3}});
    CHECK(total_chance(tracefold::predictor(both), 5) == doctest::Approx(1));
  });
}

TEST_CASE("the predictive model finds a hidden choice") {
  // The first letter is repeated at the end, across any number of c.
  test::dice random(1);
  test::words traces(200);
  for (test::word& trace : traces) {
    const char side = random.letter(2);
    trace = side + test::word(3 + random.below(2), 'c') + side;
  }
  const auto model =
      tracefold::learn_predictive(tracefold::make_variants(tracefold::make_log(traces))).value();
  tracefold::predictor chances(model);
  CHECK(std::exp(chances.log_probability(test::word("accca"))) ==
        doctest::Approx(0.25).epsilon(0.08));
  CHECK(chances.log_probability(test::word("acccb")) < -6);
  CHECK(model.accepts(traces[0]));
}

bool obeys(const test::word& trace, const tracefold::rule<char>& one) {
  bool holds = true;
  std::int64_t sum = 0;
  for (std::size_t at = 0; at < trace.size(); ++at) {
    if (one.kind == tracefold::rule_kind::equation) {
      const auto place = std::ranges::find(one.events, trace[at]);
      sum += place == one.events.end()
                 ? 0
                 : one.factors[static_cast<std::size_t>(place - one.events.begin())];
    } else if (trace[at] == one.events[0]) {
      const bool follows = trace.find(one.events[1], at + 1) != test::word::npos;
      holds &= one.kind == tracefold::rule_kind::always_preceded_by
                   ? trace.find(one.events[1]) < at
                   : follows == (one.kind == tracefold::rule_kind::always_followed_by);
    }
  }
  return holds && sum == one.constant;
}

TEST_CASE("rules hold, are checked as they read, and do not come from noise") {
  test::for_seeds(5, [](test::dice& random) {
    CHECK(tracefold::mine_rules(tracefold::make_log(random.log(60, 5, 6))).empty());
    test::words traces(80);
    for (test::word& trace : traces) {
      const std::size_t opens = random.below(4);
      trace = 'a' + test::word(opens, 'b') + test::word(random.below(2), 'c') +
              test::word(2 * opens, 'd');
    }
    const auto log = tracefold::make_log(traces);
    const auto rules = tracefold::mine_rules(log);
    CHECK(std::ranges::count(rules, tracefold::rule_kind::equation, &tracefold::rule<char>::kind) ==
          2);
    const test::letter_nfa model = tracefold::k_tails(log, 1);
    for (const auto& one : rules) {
      CHECK(
          std::ranges::all_of(traces, [&](const test::word& trace) { return obeys(trace, one); }));
      tracefold::oddness_scorer scorer(model, tracefold::log_profile<char>{{one}});
      for (const test::word& trace : random.log(20, 4, 5)) {
        CHECK(scorer.score(trace).is_exception == !obeys(trace, one));
        CHECK((one.kind == tracefold::rule_kind::equation ||
               tracefold::automaton_of(one, log.events()).accepts(trace) == obeys(trace, one)));
      }
    }
  });
}

TEST_CASE("summaries of waits merge, and are close to the exact quantiles") {
  test::dice random(1);
  std::vector<double> waits(1000);
  tracefold::wait_summary all;
  std::array<tracefold::wait_summary, 2> halves;
  for (double& wait : waits) {
    all.add(wait = random.below(100'000) / 8.0);
    halves[random.below(2)].add(wait);
  }
  halves[1].merge(halves[0]);
  CHECK(halves[1] == all);
  std::ranges::sort(waits);
  CHECK(all.median() == doctest::Approx(waits[499]).epsilon(0.025));
  CHECK(all.quantile(0.95) == doctest::Approx(waits[949]).epsilon(0.025));
  CHECK(all.total() == std::accumulate(waits.begin(), waits.end(), 0.0));
}

TEST_CASE("the tests of two samples give the textbook values") {
  // Fisher's lady tastes 8 cups: 1 in 70 on each side.
  CHECK(std::exp(tracefold::detail::fisher_log_p({4, 0}, {4, 4})) == doctest::Approx(2.0 / 70));
  CHECK(std::exp(tracefold::detail::normal_log_p(1.959964)) == doctest::Approx(0.05));
}

TEST_CASE("a sample of distinct traces does not depend on their order") {
  test::dice random(1);
  test::words traces = random.log(400, 3, 6);
  const auto sampled = [&] {
    tracefold::variant_counter<char> counter({.whole = 300, .sampled = 200});
    std::ranges::for_each(traces, [&](const test::word& trace) { counter.add(trace); });
    return counter.sorted();
  };
  const auto first = sampled();
  std::ranges::reverse(traces);
  CHECK_FALSE(first.is_whole);
  CHECK(first.log == sampled().log);
  for (std::size_t i = 0; i < first.log.size(); ++i) {
    const auto events = first.log.events().spell(first.log.ids(i));
    CHECK(std::ranges::count(traces, test::word(events.begin(), events.end())) ==
          static_cast<std::ptrdiff_t>(first.counts[i]));
  }
}

TEST_CASE("the default model accepts its log, in any order and on any threads") {
  test::for_seeds(3, [](test::dice& random) {
    test::words traces = random.log(random.between(10, 80), 3, 5);
    const auto inferred = tracefold::infer_model(tracefold::make_log(traces)).value();
    CHECK(std::ranges::all_of(
        traces, [&](const test::word& trace) { return inferred.model.accepts(trace); }));
    std::ranges::reverse(traces);
    const auto again = tracefold::infer_model(tracefold::make_log(traces), {.threads = 2}).value();
    CHECK(again.model == inferred.model);
    CHECK(again.profile == inferred.profile);
  });
}

}  // namespace
