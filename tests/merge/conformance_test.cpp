#include <tracefold/tracefold.hpp>

#include "support/mealy_machine.hpp"
#include "support/naive_merging.hpp"
#include "support/samples.hpp"

namespace {

struct edsm_within_alergia
    : tracefold::vetoed_by<tracefold::edsm_evidence, tracefold::alergia_evidence> {
  edsm_within_alergia() : vetoed_by({}, tracefold::alergia_evidence(0.9)) {}
};

const std::vector<float> extra_weights = {0, 1, 0, 2, 0, 0, 3, 1, 0, 0, 0, 5, 1, 1};

struct noisy_weighted_edsm : tracefold::noisy<tracefold::weighted<tracefold::edsm_evidence>> {
  noisy_weighted_edsm() : noisy({{}, extra_weights}, 0.7, 3) {}
};

const std::array<tracefold::best_score, 4> selections = {
    tracefold::all_blues{}, tracefold::heaviest_blue{}, tracefold::first_blue{},
    tracefold::all_blues{2}};

/// The engine, with its caches and threads, must take the steps of the naive loop.
template <class Evidence>
std::size_t check_steps(const tracefold::prefix_tree& tree, const Evidence& evidence,
                        const tracefold::best_score& selection, std::size_t threads) {
  tracefold::detail::hypothesis state(tree, evidence, selection);
  auto space = state.make_workspace();
  // So much earlier work makes the helper threads start at once.
  space.work = 1U << 30U;
  std::vector<tracefold::detail::merge_step> steps;
  tracefold::detail::greedy_merger(state, selection, space, threads).run({}, [&](auto step) {
    steps.push_back(step);
  });
  CHECK(steps == naive::red_blue(tree, evidence).run(selection));
  return steps.size();
}

TEST_CASE("the learner for wrong labels conforms") {
  test::for_seeds(24, [](test::dice& random) {
    const std::size_t letters = random.between(1, 4);
    auto sample = test::labelled_by(test::random_target(random, 5, letters),
                                    test::random_traces(random, 30, letters, 6));
    sample.add(random.trace(letters, 3), tracefold::label::positive);
    check_steps(tracefold::prefix_tree(sample), tracefold::tolerant(0.1),
                selections[random.below(selections.size())], random.between(1, 3));
  });
}

TEST_CASE("the learner for Mealy machines conforms") {
  test::for_seeds(24, [](test::dice& random) {
    const test::mealy_machine target(random, 4, random.between(1, 4));
    tracefold::input_of_pair input_of;
    const auto walks = tracefold::detail::make_reaction_tree(
        tracefold::make_log(target.walks(random, 12, 6)), input_of);
    check_steps(walks.tree, tracefold::output_evidence(walks.reactions),
                selections[random.below(selections.size())], random.between(1, 3));
  });
}

TEST_CASE_TEMPLATE("every learner conforms", Evidence, tracefold::edsm_evidence,
                   tracefold::rpni_evidence, tracefold::overlap_evidence,
                   tracefold::alergia_evidence, tracefold::bayes_evidence,
                   tracefold::support_evidence, edsm_within_alergia, noisy_weighted_edsm) {
  test::for_seeds(24, [](test::dice& random) {
    const std::size_t letters = random.between(1, 4);
    const auto target = test::random_target(random, 5, letters);
    test::words traces = test::random_traces(random, 30, letters, 6);
    auto sample = test::labelled_by(target, traces);
    const auto& selection = selections[random.below(selections.size())];
    const auto learnt = tracefold::merge_states(sample, Evidence{}, selection);
    CHECK(test::agreement(learnt.model, sample) == 1);

    const tracefold::prefix_tree tree(sample);
    const std::size_t steps = check_steps(tree, Evidence{}, selection, random.between(1, 3));

    std::ranges::reverse(traces);

    CHECK(tracefold::merge_states(test::labelled_by(target, traces), Evidence{}, selection)
              .model.structure() == learnt.model.structure());

    bool stop = false;
    struct flag {
      const bool* raised;
      [[nodiscard]] bool stop_requested() const { return *raised; }
    };
    const tracefold::run_control halfway{
        flag{&stop}, [&](const tracefold::progress& now) { stop = now.done == steps / 2; }};
    const auto partial =
        tracefold::merge_states(sample, Evidence{}, selection, {.control = halfway});
    CHECK(test::agreement(partial.model, sample) == 1);
    CHECK((steps == 0 || partial.stopped == tracefold::stop_reason::cancelled));
  });
}

}  // namespace
