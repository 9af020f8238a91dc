#include <tracefold/tracefold.hpp>

#include "support/samples.hpp"

namespace {

/// Walks of a machine in which every state accepts, and walks that end with their first illegal
/// event.
struct safety_problem {
  test::letter_nfa machine;
  test::words good;
  test::words bad;

  safety_problem(test::dice& random, std::size_t runs) {
    constexpr std::uint32_t states = 5;
    tracefold::nfa_builder<char> builder;
    for (std::uint32_t state = 0; state < states; ++state) {
      builder.add_accepting(state).add_transition(state, static_cast<char>('a' + state % 4),
                                                  (state + 1) % states);
      builder.add_transition(state, static_cast<char>('a' + (state + random.between(1, 3)) % 4),
                             random.below(states));
    }
    machine = builder.add_initial(0).build();
    while (good.size() < runs) {
      test::word run;
      for (const char event : random.trace(4, 24)) {
        machine.accepts(run + event) ? void(run += event)
        : random.below(8) == 0       ? bad.push_back(run + event)
                                     : void();
      }
      good.push_back(run);
    }
  }
};

TEST_CASE("every learner gives a safety model, whose monitor stops at the event at fault") {
  using enum tracefold::method;
  test::for_seeds(3, [](test::dice& random) {
    const safety_problem problem(random, 150);
    const auto sample = tracefold::make_sample(problem.good, problem.bad);
    for (const auto learner : {automatic, edsm, rpni, overlap, alergia, bayes, best}) {
      CAPTURE(static_cast<int>(learner));
      const auto learnt = tracefold::learn(
          sample,
          {.learner = learner, .run = {.merging = {.prefix_closed = true}}, .effort = 0.001});
      for (const auto& model : learnt.value().model.members()) {
        CHECK(model.accepting_count() == model.state_count());
        CHECK(test::agreement(model, sample) == 1);
      }
      if (learner == automatic || learner == edsm || learner == bayes) {
        tracefold::monitor watcher(learnt->model.best_member());
        CHECK(std::ranges::all_of(problem.bad, [&](const test::word& run) {
          return watcher.check(run) ==
                 tracefold::verdict{tracefold::rejection::unexpected_event, run.size() - 1};
        }));
        CHECK(tracefold::equivalent(learnt->model.best_member(), problem.machine).value());
      }
    }
  });
}

TEST_CASE("a bad run that a good one starts with contradicts safety") {
  const auto sample = tracefold::make_sample(test::words{"b", "abc"}, test::words{"c", "ab"});
  CHECK(tracefold::prefix_tree(sample, true).first_bad_prefix()->first == 3);
  CHECK(tracefold::prefix_tree(sample, true).first_bad_prefix()->second == 1);
  CHECK(tracefold::learn(sample, {.run = {.merging = {.prefix_closed = true}}}).error().code ==
        tracefold::errc::contradiction);
}

TEST_CASE("k-Tails gives a safety model too, in which a run may end anywhere") {
  const auto sample = tracefold::make_sample(test::words{"abc", "abc", "ad"}, test::words{});
  const auto model = tracefold::learn(sample, {.run = {.merging = {.prefix_closed = true}}})
                         .value()
                         .model.best_member();
  CHECK(tracefold::equivalent(model, tracefold::prefix_closure(tracefold::k_tails(sample.log(), 2)))
            .value());
  const auto common = tracefold::without_rare(model, 2);
  CHECK((common.accepts({'a'}) && !common.accepts({'a', 'd'})));
}

}  // namespace
