#include <tracefold/tracefold.hpp>

#include "support/horizon_cases.hpp"
#include "support/naive.hpp"

namespace {

using tracefold::reduction;

TEST_CASE("refinement finds the coarsest invariant partitions of any automaton") {
  test::for_seeds(600, [](test::dice& random) {
    const auto model = random.automaton(14, random.between(1, 2));
    CHECK(tracefold::left_invariant(model) == tracefold::partition<>(naive::left_blocks(model)));
    CHECK(tracefold::right_invariant(model) ==
          tracefold::partition<>(naive::left_blocks(tracefold::reverse(model))));
  });
}

TEST_CASE("Algorithm 3 equals partition refinement on mk-Tails models") {
  test::for_seeds(500, [](test::dice& random) {
    const auto model = test::random_case(random, 5).model();
    const auto blocks = tracefold::past_equivalence(model);
    CHECK(blocks == tracefold::left_invariant(model));
    CHECK(blocks == tracefold::partition<>(naive::left_blocks(model)));
  });
}

TEST_CASE("every reduction keeps the language and the counts") {
  const test::words candidates = test::all_words(2, 5);
  const auto total = [](const test::letter_nfa& model) {
    tracefold::count_type sum = 0;
    for (const auto step : model.transitions()) {
      sum += step.count;
    }
    return sum;
  };
  test::for_seeds(100, [&](test::dice& random) {
    const auto model = random.automaton(8, 2);
    const auto wanted = naive::language(model, candidates);
    CHECK(naive::language(tracefold::quotient(model, tracefold::past_equivalence(model)),
                          candidates) == wanted);
    for (const reduction level : {reduction::none, reduction::past, reduction::both}) {
      const auto reduced = tracefold::reduce(model, {level});
      CHECK(naive::language(reduced.model, candidates) == wanted);
      CHECK(total(reduced.model) == total(model));
      CHECK(tracefold::quotient(model, *reduced.blocks).structure() == reduced.model.structure());
    }
  });
}

TEST_CASE("past-equivalence runs past the paper's bound of k + 1 rounds") {
  const auto model =
      test::tails_case{{"dedb", "deaa", "decdeaac", "decdecdecd"}, 1, {{'b', 3}, {'c', 4}}}.model();
  CHECK(tracefold::past_equivalence(model) == tracefold::partition<>(naive::left_blocks(model)));
}

TEST_CASE("right-invariant reduction helps an mk-Tails model") {
  const auto model = test::tails_case{{"bsb", "csbb"}, 1, {{'s', 3}}}.model();
  CHECK(tracefold::reduce(model, {reduction::past}).model.state_count() == 5);
  CHECK(tracefold::reduce(model, {reduction::both}).model.state_count() == 4);
}

TEST_CASE("only refinement merges cycles that are equivalent as wholes") {
  const auto twins = tracefold::nfa_builder<char>()
                         .add_initial(0)
                         .add_initial(1)
                         .add_transition(0, 'a', 0)
                         .add_transition(1, 'a', 1)
                         .build();
  CHECK(tracefold::past_equivalence(twins).block_count() == 2);
  CHECK(tracefold::left_invariant(twins).block_count() == 1);
}

TEST_CASE("two long chains fold into one, and a cancelled run merges nothing wrongly") {
  constexpr tracefold::state_id length = 20'000;
  tracefold::nfa_builder<char> builder;
  builder.add_initial(2 * length).add_initial(2 * length + 1);
  for (tracefold::state_id state = 0; state < 2 * length; ++state) {
    builder.add_transition(state + 2, 'a', state);
  }
  const auto chains = builder.build();
  CHECK(tracefold::past_equivalence(chains).block_count() == length + 1);
  CHECK(tracefold::left_invariant(chains).block_count() == length + 1);
  for (const auto& blocks : {tracefold::past_equivalence(chains, {test::always_stop{}}),
                             tracefold::left_invariant(chains, {test::always_stop{}})}) {
    CHECK(blocks.stopped() == tracefold::stop_reason::cancelled);
    CHECK(blocks.block_count() == chains.state_count());
  }
}

}  // namespace
