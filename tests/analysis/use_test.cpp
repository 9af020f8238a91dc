#include <map>
#include <set>

#include <tracefold/tracefold.hpp>

#include "support/horizon_cases.hpp"
#include "support/naive.hpp"

namespace {

using letters = std::vector<char>;

test::word as_word(const letters& trace) { return {trace.begin(), trace.end()}; }

TEST_CASE("each witness is accepted by one side only, and the first is a shortest") {
  const test::words candidates = test::all_words(3, 5);
  test::for_seeds(80, [&](test::dice& random) {
    const auto first = random.automaton(4, 2);
    const auto second = random.automaton(3, 3);
    const auto found = tracefold::diff(first, second).value();
    const auto both = tracefold::make_overlay(first, second).value();
    CHECK(tracefold::equivalent(both.model, tracefold::unite(first, second)).value());
    const auto check = [&](const auto& witnesses, const auto& with, const auto& without) {
      const auto only = [&](const test::word& trace) {
        return with.accepts(trace) && !without.accepts(trace);
      };
      CHECK(std::ranges::all_of(witnesses, only, as_word));
      if (const auto shortest = std::ranges::find_if(candidates, only);
          shortest != candidates.end()) {
        CHECK(witnesses.at(0).size() == shortest->size());
      }
    };
    check(found.only_in_first, first, second);
    check(found.only_in_second, second, first);
  });
}

/// The chance of each trace under the uniform walk, from the definition, for a finite language.
std::map<test::word, double> walk_chances(const test::words& language) {
  std::map<test::word, double> chances;
  for (const test::word& trace : language) {
    chances[trace] = 1;
    for (std::size_t at = 0; at <= trace.size(); ++at) {
      std::set<test::word> choices;
      for (const test::word& other : language) {
        if (other.starts_with(trace.substr(0, at))) {
          choices.insert(other.substr(at, 1));
        }
      }
      chances[trace] /= static_cast<double>(choices.size());
    }
  }
  return chances;
}

TEST_CASE("precision equals enumeration") {
  test::for_seeds(40, [](test::dice& random) {
    const test::words language = random.log(12, 3, 4);
    const test::words log = random.log(25, 3, 3);
    double in_log = 0;
    double with_a = 0;
    double both = 0;
    for (const auto& [trace, chance] : walk_chances(language)) {
      const bool logged = std::ranges::find(log, trace) != log.end();
      in_log += logged ? chance : 0;
      with_a += trace.find('a') != test::word::npos ? chance : 0;
      both += logged && trace.find('a') != test::word::npos ? chance : 0;
    }
    const auto measured = tracefold::precision_meter(tracefold::make_log(log))
                              .measure(tracefold::k_tails(tracefold::make_log(language), 9), {'a'})
                              .value();
    CHECK(measured.precision == doctest::Approx(in_log));
    CHECK(measured.conditional.value().value == doctest::Approx(both / with_a));
  });
}

TEST_CASE("on cyclic models, precision agrees with sampling and survives reduction") {
  test::for_seeds(6, [](test::dice& random) {
    const auto log = tracefold::make_log(random.log(12, 3, 5));
    const auto model = tracefold::k_tails(log, random.between(1, 2));
    const tracefold::precision_meter meter(log);
    const auto exact = meter.measure(model, {'b'}).value();
    const auto share_in_log = [&](tracefold::walk_kind kind, bool only_with_b) {
      tracefold::walker walks(model, {kind});
      double hits = 0;
      for (int drawn = 0; drawn < 2000;) {
        if (const letters trace = walks.next().value();
            !only_with_b || std::ranges::count(trace, 'b') > 0) {
          hits += meter.contains(trace) ? 1 : 0;
          ++drawn;
        }
      }
      return doctest::Approx(hits / 2000).epsilon(0.03);
    };
    CHECK(exact.precision == share_in_log(tracefold::walk_kind::uniform, false));
    CHECK(exact.conditional->value == share_in_log(tracefold::walk_kind::uniform, true));
    CHECK(*meter.weighted(model) == share_in_log(tracefold::walk_kind::by_frequency, false));
    CHECK(meter.measure(tracefold::reduce(model).model, {'b'})->conditional->value ==
          doctest::Approx(exact.conditional->value).epsilon(1e-10));
    const auto sampled =
        *meter.measure(model, {'b'}, {.exact_work = 0, .samples = 2000})->conditional;
    CHECK_FALSE(sampled.is_exact);
    CHECK(std::abs(sampled.value - exact.conditional->value) <= sampled.high - sampled.low);
  });
}

TEST_CASE("walks are accepted, pass through their event, and covers take every transition") {
  test::for_seeds(40, [](test::dice& random) {
    auto given = test::random_case(random, 3);
    given.log.emplace_back("a");
    const auto model = tracefold::minimize(given.model()).value();
    tracefold::walker walks(tracefold::through(model, {'a'}));
    const test::word trace = as_word(walks.next().value());
    CHECK((model.accepts(trace) && trace.find('a') != test::word::npos));
    std::set<std::pair<tracefold::state_id, char>> taken;
    for (const letters& covering : tracefold::covering_traces(model)) {
      CHECK(model.accepts(covering));
      tracefold::state_id state = 0;
      for (const char event : covering) {
        taken.emplace(state, event);
        state = *model.next(state, event);
      }
    }
    CHECK(taken.size() == model.transition_count());
  });
}

TEST_CASE("novelty is the share of traces without which the model would lose a transition") {
  test::for_seeds(40, [](test::dice& random) {
    const auto given = test::random_case(random, 3, 5);
    const auto whole = naive::mk_tails(given.log, given.k, given.k_for);
    double needed = 0;
    for (std::size_t i = 0; i < given.log.size(); ++i) {
      test::words rest = given.log;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
      const auto less = naive::mk_tails(rest, given.k, given.k_for);
      needed += less.transitions.size() + less.initial.size() <
                        whole.transitions.size() + whole.initial.size()
                    ? 1
                    : 0;
    }
    CHECK(tracefold::novelty(tracefold::make_log(given.log), given.policy()) ==
          needed / static_cast<double>(given.log.size()));
  });
}

TEST_CASE("the best reduction keeps the language, and is never larger than the others") {
  test::for_seeds(200, [](test::dice& random) {
    const test::letter_nfa model =
        random.below(2) == 0 ? random.automaton(8, 2) : test::random_case(random, 3, 6).model();
    const auto best = tracefold::reduce(model, {tracefold::reduction::best}).model;
    REQUIRE(tracefold::equivalent(best, model).value());
    CHECK(best.size() <= tracefold::reduce(model).model.size());
    CHECK(best.size() <= tracefold::minimize(model)->size());
  });
}

TEST_CASE("each long analysis can be cancelled") {
  const tracefold::run_control stop{test::always_stop{}};
  const auto log = tracefold::make_log(test::dice(1).log(30, 3, 6));
  const auto coarse = tracefold::k_tails(log, 1);
  const auto fine = tracefold::k_tails(log, 3);
  CHECK(tracefold::diff(coarse, fine, {.limits = {.control = stop}}).has_error());
  CHECK(tracefold::minimize(fine, {.control = stop}).has_error());
  CHECK(tracefold::includes(coarse, fine, {.control = stop}).has_error());
  CHECK(tracefold::intersect(coarse, fine, {.control = stop}).has_error());
  CHECK(tracefold::make_overlay(coarse, fine, {.control = stop}).has_error());
  CHECK(tracefold::covering_traces(fine, stop).has_error());
  CHECK(tracefold::vote_product(tracefold::ensemble<test::letter_nfa>(fine), {.control = stop})
            .has_error());
  CHECK(tracefold::precision_meter(log).measure(fine, {'a'}, {.control = stop}).has_error());
  CHECK(tracefold::tune(log, {.goal = tracefold::reach_precision{0.5}, .control = stop}).stopped ==
        tracefold::stop_reason::cancelled);
  const auto reduced = tracefold::reduce(fine, {tracefold::reduction::best, stop});
  CHECK(reduced.stopped == tracefold::stop_reason::cancelled);
  CHECK(tracefold::equivalent(reduced.model, fine).value());
}

TEST_CASE("simulation equals its definition") {
  test::for_seeds(100, [](test::dice& random) {
    const auto structure = random.automaton(7, 2).structure();
    const tracefold::state_id states = structure.state_count();
    std::set<std::pair<tracefold::state_id, tracefold::state_id>> refuted;
    for (std::size_t round = 0; round <= std::size_t{states} * states; ++round) {
      for (tracefold::state_id pair = 0; pair < states * states; ++pair) {
        const auto matched = [&](const auto& move) {
          return std::ranges::any_of(
              structure.arcs(pair / states, move.event),
              [&](const auto& answer) { return !refuted.contains({answer.target, move.target}); });
        };
        if ((structure.is_accepting(pair % states) && !structure.is_accepting(pair / states)) ||
            !std::ranges::all_of(structure.arcs(pair % states), matched)) {
          refuted.emplace(pair / states, pair % states);
        }
      }
    }
    const tracefold::run_control control;
    tracefold::detail::simulation relation(structure, 1'000'000, control);
    for (tracefold::state_id pair = 0; pair < states * states; ++pair) {
      REQUIRE(relation.simulates(pair / states, pair % states) !=
              refuted.contains({pair / states, pair % states}));
    }
  });
}

}  // namespace
