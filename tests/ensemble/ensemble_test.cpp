#include <tracefold/tracefold.hpp>

#include "support/samples.hpp"

namespace {

using tracefold::ensemble_kind;
using tracefold::method;

TEST_CASE("every ready-made learner fits its sample, and repeats on any number of threads") {
  test::dice random(2);
  const auto sample =
      test::labelled_by(test::random_target(random, 6, 3), test::random_traces(random, 25, 3, 5));
  for (const method learner : {method::automatic, method::edsm, method::rpni, method::overlap,
                               method::alergia, method::bayes, method::best}) {
    for (const ensemble_kind kind :
         {ensemble_kind::none, ensemble_kind::random, ensemble_kind::boost}) {
      CAPTURE(learner);
      CAPTURE(kind);
      tracefold::learn_options options{
          .learner = learner, .kind = kind, .run = {.members = 4}, .effort = 0.001};
      const auto alone = tracefold::learn(sample, options).value();
      options.run.merging.threads = 3;
      const auto together = tracefold::learn(sample, options).value();
      CHECK(std::ranges::all_of(alone.model.members(), [&](const auto& member) {
        return test::agreement(member, sample) == 1;
      }));
      CHECK(std::ranges::equal(alone.model.members(), together.model.members(), {},
                               &tracefold::dfa<char>::structure, &tracefold::dfa<char>::structure));
      options.run.merging.control.stop = test::always_stop{};
      const auto stopped = tracefold::learn(sample, options).value();
      CHECK(stopped.stopped == tracefold::stop_reason::cancelled);
      CHECK(test::agreement(stopped.model, sample) == 1);
    }
  }
}

TEST_CASE("noise and boosting make members differ, and no noise does not") {
  test::dice random(4);
  const auto target = test::random_target(random, 30, 2);
  const auto sample = test::labelled_by(target, random.log(150, 2, 10));
  const auto unseen = test::labelled_by(target, random.log(200, 2, 12));
  const auto diversity = [&](const auto& trained) {
    return tracefold::average_disagreement(trained.model, unseen.log());
  };
  const tracefold::edsm_evidence edsm;
  const tracefold::best_score blues = tracefold::all_blues{};
  CHECK(diversity(
            tracefold::randomized_ensemble(sample, edsm, blues, {.members = 3, .noise = 0})) == 0);
  CHECK(diversity(tracefold::randomized_ensemble(sample, edsm, blues,
                                                 {.members = 3, .noise = 0.7})) > 0.05);
  const auto boosted =
      tracefold::boosted_ensemble(sample, unseen, edsm, blues, {.members = 5, .noise = 0});
  CHECK(diversity(boosted) > 0.05);
  CHECK(boosted.model.members()[0].structure() ==
        tracefold::merge_states(sample, edsm, blues).model.structure());
}

TEST_CASE("the vote, its monitor and its product agree") {
  const test::words traces = test::all_words(2, 5);
  test::for_seeds(40, [&](test::dice& random) {
    std::vector<test::letter_nfa> members;
    tracefold::voting_rule rule{{}, random.below(2) == 0 ? 0.5 : 0.2};
    while (members.size() < 4) {
      if (const auto drawn = random.automaton(4, 2); drawn.events().size() == 2) {
        members.push_back(drawn);
        rule.weights.push_back(random.between(1, 3));
      }
    }
    const tracefold::ensemble models(members, rule);
    const auto product = tracefold::vote_product(models).value();
    tracefold::vote_monitor watcher(models);
    for (const test::word& trace : traces) {
      double yes = 0;
      double all = 0;
      for (std::size_t i = 0; i < members.size(); ++i) {
        yes += members[i].accepts(trace) ? rule.weights[i] : 0;
        all += rule.weights[i];
      }
      watcher.reset();
      for (const char event : trace) {
        watcher.push(event);
      }
      REQUIRE(watcher.vote_share() == yes / all);
      REQUIRE(models.accepts(trace) == (yes / all > rule.quorum));
      REQUIRE(product.accepts(trace) == models.accepts(trace));
      REQUIRE(watcher.current().accepted() == models.accepts(trace));
    }
  });
}

TEST_CASE("auto takes edsm for uniform strings, and bayes for walks") {
  test::dice random(7);
  const auto uniform =
      test::labelled_by(test::random_target(random, 12, 2), random.log(600, 2, 14));
  CHECK(tracefold::learn(uniform)->learner == method::edsm);

  const auto machine = test::random_target(random, 12, 8);
  tracefold::nfa_builder<char> sparse;
  for (const auto step : machine.transitions()) {
    if ((static_cast<unsigned>(step.event) + step.source) % 3 == 0) {
      sparse.add_transition(step.source, step.event, step.target);
    }
  }
  const auto target =
      sparse.add_initial(0).add_accepting(1).add_accepting(2).add_accepting(5).build();
  const auto walks = [&](std::size_t count) {
    test::words traces;
    while (traces.size() < count) {
      test::word trace;
      for (tracefold::state_id state = 0;
           trace.size() < 25 && (!target.is_accepting(state) || random.below(3) != 0);) {
        const auto arcs = target.structure().arcs(state);
        const auto& step = arcs[random.below(arcs.size())];
        trace += target.events()[step.event];
        state = step.target;
      }
      traces.push_back(trace);
      traces.push_back(trace.insert(random.below(trace.size()), 1, random.letter(8)));
    }
    return test::labelled_by(target, traces);
  };
  const auto learnt = tracefold::learn(walks(200)).value();
  CHECK(learnt.learner == method::bayes);
  CHECK(tracefold::score(learnt.model, walks(400)).bcr() > 0.95);
}

TEST_CASE("the paired t-test gives Student's own result on the sleep data") {
  const std::array first = {0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0};
  const std::array second = {1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
  const auto [t, p] = tracefold::paired_t_test(first, second);
  CHECK(t == doctest::Approx(-4.0621).epsilon(1e-4));
  CHECK(p * 1000 == doctest::Approx(2.833).epsilon(1e-3));
}

}  // namespace
