#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include <tracefold/tracefold.hpp>

#include "support/samples.hpp"

namespace {

using tracefold::label;

TEST_CASE("rpni recovers a minimal DFA from a characteristic sample") {
  test::for_seeds(30, [](test::dice& random) {
    const std::size_t letters = random.between(2, 3);
    const auto target = test::random_target(random, 6, letters);
    // Each state's first prefix, each one-event extension, and every suffix that can part two
    // states.
    std::map<tracefold::state_id, test::word> access{{0, ""}};
    for (const auto step : target.transitions()) {
      access.try_emplace(step.target, access[step.source] + step.event);
    }
    test::words traces;
    for (const test::word& suffix :
         test::all_words(letters, target.state_count() + 1 - letters / 3)) {
      for (const auto& [state, prefix] : access) {
        traces.push_back(prefix + suffix);
      }
    }
    const auto learnt = tracefold::merge_states(
        test::labelled_by(target, traces), tracefold::rpni_evidence{}, tracefold::first_blue{});
    CHECK(tracefold::equivalent(learnt.model, target).value());
  });
}

TEST_CASE("edsm finds a dense target, on any number of threads") {
  test::dice random(5);
  const auto target = test::random_target(random, 60, 2);
  const auto sample = test::labelled_by(target, random.log(6000, 2, 18));
  const auto learnt =
      tracefold::merge_states(sample, tracefold::edsm_evidence{}, tracefold::all_blues{});
  CHECK(test::agreement(learnt.model, test::labelled_by(target, random.log(1000, 2, 18))) >= 0.99);
  CHECK(tracefold::merge_states(sample, tracefold::edsm_evidence{}, tracefold::all_blues{},
                                {.threads = 3})
            .model.structure() == learnt.model.structure());
}

/// The log marginal likelihood of a DFA's counts, straight from the Dirichlet-multinomial formula.
double log_marginal(const tracefold::dfa<char>& model) {
  const double share = 1.0 / static_cast<double>(model.events().size() + 1);
  std::vector<double> visits(model.state_count());
  double sum = 0;
  const auto add = [&](tracefold::state_id state, tracefold::count_type count) {
    visits[state] += static_cast<double>(count);
    sum += std::lgamma(share + static_cast<double>(count)) - std::lgamma(share);
  };
  model.structure().for_each_edge(
      [&](const tracefold::edge& step) { add(step.source, step.count); });
  for (const auto& point : model.structure().accepting()) {
    add(point.state, point.count);
  }
  for (const double count : visits) {
    sum -= std::lgamma(1 + count);
  }
  return sum;
}

TEST_CASE("bayes evidence is the gain in marginal likelihood") {
  test::for_seeds(10, [](test::dice& random) {
    const test::words drawn = random.log(60, random.between(2, 4), 7);
    const auto sample = tracefold::make_sample(std::set(drawn.begin(), drawn.end()), test::words{});
    const auto tree =
        tracefold::merge_states(sample, tracefold::bayes_evidence{}, tracefold::heaviest_blue{},
                                {.control = {test::always_stop{}}});
    const auto learnt =
        tracefold::merge_states(sample, tracefold::bayes_evidence{}, tracefold::heaviest_blue{});
    CHECK(learnt.statistics.evidence ==
          doctest::Approx(log_marginal(learnt.model) - log_marginal(tree.model)));
  });
}

TEST_CASE("alergia parts states by their frequencies alone") {
  test::words runs;
  for (int i = 0; i < 400; ++i) {
    runs.emplace_back(i % 10 == 0 ? "ax" : "ay");
    runs.emplace_back(i % 10 == 0 ? "by" : "bx");
    runs.emplace_back(i % 9 == 0 ? "cx" : "cy");
  }
  const auto model =
      tracefold::merge_states(tracefold::make_sample(runs, test::words{}),
                              tracefold::alergia_evidence{}, tracefold::heaviest_blue{})
          .model;
  CHECK(model.next(0, 'a') == model.next(0, 'c'));
  CHECK(model.next(0, 'a') != model.next(0, 'b'));
}

TEST_CASE("contradictions and samples without negatives are refused") {
  const auto clash = tracefold::make_sample(test::words{"b", "ab", "ab"}, test::words{"a", "ab"});
  const auto found = tracefold::prefix_tree(clash).first_contradiction().value();
  CHECK(std::pair(found.first, found.second) == std::pair<std::size_t, std::size_t>(1, 4));
  CHECK_THROWS(
      (void)tracefold::merge_states(clash, tracefold::edsm_evidence{}, tracefold::all_blues{}));
  CHECK(tracefold::merge_states(clash, tracefold::edsm_evidence{}, tracefold::all_blues{},
                                {.keep_majority = true})
            .model.accepts({'a', 'b'}));
  CHECK_THROWS(
      (void)tracefold::merge_states(tracefold::make_sample(test::words{"a"}, test::words{}),
                                    tracefold::edsm_evidence{}, tracefold::all_blues{}));
}

TEST_CASE("an alphabet too large for rows learns like a small one") {
  test::for_seeds(5, [](test::dice& random) {
    const auto small =
        test::labelled_by(test::random_target(random, 5, 3), test::random_traces(random, 80, 3, 7));
    auto large = small;
    large.add(std::views::iota(-128, 128), label::none,
              [](int code) { return static_cast<char>(code); });
    const auto learn = [](const test::letter_sample& sample) {
      return tracefold::merge_states(sample, tracefold::overlap_evidence{}, tracefold::all_blues{})
          .model;
    };
    CHECK(tracefold::equivalent(learn(small), learn(large)).value());
  });
}

}  // namespace
