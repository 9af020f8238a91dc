#include <array>

#include <tracefold/tracefold.hpp>

#include "support/samples.hpp"

namespace {

/// EDSM's evidence, but states at odd and at even depths never merge.
struct parity_evidence {
  struct state_data {
    tracefold::label mark;
    bool is_odd;
  };
  void prepare(const tracefold::prefix_tree& tree) {
    is_odd.resize(tree.size());
    for (tracefold::state_id node = 0; node < tree.size(); ++node) {
      std::fill(is_odd.begin() + tree.first_child(node),
                is_odd.begin() + tree.first_child(node + 1), !is_odd[node]);
    }
  }
  [[nodiscard]] state_data describe(const tracefold::prefix_node& node) const {
    return {node.mark, is_odd[node.id]};
  }
  static double merge(state_data& kept, const state_data& folded) {
    return kept.is_odd == folded.is_odd ? tracefold::edsm_evidence::merge(kept.mark, folded.mark)
                                        : tracefold::veto;
  }
  std::vector<bool> is_odd;
};

test::letter_sample sparse_sample(test::dice& random) {
  return test::labelled_by(test::random_target(random, 8, 2),
                           test::random_traces(random, 80, 2, 9));
}

TEST_CASE("a search with one's own evidence keeps its vetoes, and beats the greedy run") {
  std::size_t greedy_states = 0;
  std::size_t searched_states = 0;
  test::for_seeds(6, [&](test::dice& random) {
    const auto sample = sparse_sample(random);
    greedy_states += tracefold::merge_states(sample, parity_evidence{}, tracefold::heaviest_blue{})
                         .model.state_count();
    const auto model = tracefold::learn(sample, parity_evidence{}).value().model.best_member();
    searched_states += model.state_count();
    CHECK(test::agreement(model, sample) == 1);
    // States are numbered breadth first, so each is entered before it is left.
    std::vector<int> parity(model.state_count(), -1);
    parity[0] = 0;
    for (const auto step : model.transitions()) {
      REQUIRE(std::exchange(parity[step.target], 1 - parity[step.source]) != parity[step.source]);
    }
    const auto voters = tracefold::learn(sample, parity_evidence{},
                                         {.learner = tracefold::method::best, .effort = 0.001});
    CHECK(test::agreement(voters.value().model, sample) == 1);
  });
  CHECK(searched_states < greedy_states);
}

TEST_CASE("without negative traces, learn gives the k-Tails model, as the tool does") {
  const auto sample = tracefold::make_sample(test::dice(1).log(30, 3, 6), test::words{});
  const auto learnt = tracefold::learn(sample).value();
  CHECK(learnt.learner == tracefold::method::ktails);
  CHECK(tracefold::equivalent(learnt.model.best_member(), tracefold::k_tails(sample.log(), 2))
            .value());
  CHECK(learnt.model.best_member().structure().initial()[0].count == 30);
  CHECK_FALSE(tracefold::uses_tails({}, true));
}

TEST_CASE("each kind of ensemble keeps its own noise when other options are given") {
  test::dice random(2);
  const auto sample = sparse_sample(random);
  const tracefold::edsm_evidence edsm;
  const tracefold::all_blues all;
  const auto boosted = [&](const tracefold::ensemble_options& options) {
    return tracefold::boosted_ensemble(sample, edsm, all, options).model;
  };
  CHECK(boosted({.members = 5}) == boosted({.members = 5, .noise = 0}));
  CHECK(boosted({.members = 5}) != boosted({.members = 5, .noise = 0.4}));
  const auto shaken =
      tracefold::randomized_ensemble(sample, edsm, all, {.members = 5, .noise = 0.4}).model;
  CHECK(shaken == tracefold::randomized_ensemble(sample, edsm, all, {.members = 5}).model);
  CHECK(
      shaken.members()[3] ==
      tracefold::randomized_member(sample, tracefold::prefix_tree(sample), edsm, all, {}, 3).model);
}

TEST_CASE("under equal votes, the best member has the most evidence and then the fewest states") {
  const auto of_size = [](tracefold::state_id states) {
    return tracefold::nfa_builder<char>().add_state(states - 1).build();
  };
  const std::array members = {of_size(1), of_size(3), of_size(2)};
  CHECK(tracefold::equal_votes(members, std::array{4.0, 7.0, 7.0}) ==
        tracefold::voting_rule{{1, 1, 1}, 0.5, 2});
}

}  // namespace
