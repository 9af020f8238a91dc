#include <set>

#include <tracefold/tracefold.hpp>

#include "support/samples.hpp"

namespace {

struct mislabelled {
  test::letter_sample traces;
  std::set<std::size_t> wrong;
};

/// Distinct random traces, of which one in `one_in` has the wrong label.
mislabelled with_wrong_labels(test::dice& random, const tracefold::dfa<char>& target,
                              std::size_t one_in) {
  const test::words drawn = random.log(1500, 2, 16);
  mislabelled made;
  for (const test::word& trace : std::set(drawn.begin(), drawn.end())) {
    const bool is_wrong = random.below(one_in) == 0;
    if (is_wrong) {
      made.wrong.insert(made.traces.size());
    }
    made.traces.add(trace, target.accepts(trace) != is_wrong ? tracefold::label::positive
                                                             : tracefold::label::negative);
  }
  return made;
}

TEST_CASE("wrong labels are found, and the target is recovered") {
  test::for_seeds(3, [](test::dice& random) {
    const auto target = test::random_target(random, 6, 2);
    const auto [traces, wrong] = with_wrong_labels(random, target, 15);
    for (const tracefold::learn_options& options :
         {tracefold::learn_options{}, {.learner = tracefold::method::rpni, .wrong_labels = 0.07}}) {
      const auto learnt = tracefold::learn(traces, options).value();
      CHECK(tracefold::equivalent(learnt.model.best_member(), target).value());
      std::set<std::size_t> suspected;
      for (const tracefold::suspect& one : learnt.suspects) {
        suspected.insert(one.trace);
      }
      CHECK(suspected == wrong);
      CHECK(
          std::ranges::is_sorted(learnt.suspects, std::greater{}, &tracefold::suspect::opposed_by));
      CHECK_FALSE(learnt.learnt_nothing);
    }
    CHECK(test::agreement(tracefold::learn(traces, {.wrong_labels = 0}).value().model, traces) ==
          1);
  });
}

TEST_CASE("right labels give the strict model, and random ones give nothing") {
  test::for_seeds(2, [](test::dice& random) {
    const auto target = test::random_target(random, 6, 2);
    const auto clean = with_wrong_labels(random, target, 1U << 30U).traces;
    CHECK(tracefold::learn(clean).value().model ==
          tracefold::learn(clean, {.wrong_labels = 0}).value().model);
    CHECK(tracefold::learn(with_wrong_labels(random, target, 2).traces).value().learnt_nothing);
  });
}

}  // namespace
