#include <bit>
#include <cmath>
#include <vector>

#include <tracefold/tracefold.hpp>

#include "support/samples.hpp"

namespace {

/// Only the required members.
struct bare_evidence {
  using state_data = int;
  [[nodiscard]] static int describe(const tracefold::prefix_node& /*node*/) { return 1; }
  static double merge(int& kept, const int& folded) { return kept += folded; }
};

/// Only the required members. It promotes every blue state, so nothing is merged.
struct never_merge {
  static int rank(tracefold::blue_state /*blue*/) { return 0; }
  static unsigned width(std::size_t /*waiting*/) { return 1; }
  static bool promotes(const tracefold::merge_candidate& /*best*/) { return true; }
  static bool prefers(const tracefold::merge_candidate& /*one*/,
                      const tracefold::merge_candidate& /*other*/) {
    return false;
  }
};

// Each of these misdeclares one member.
struct changing_threshold : bare_evidence {
  double threshold() { return ++calls; }
  double calls = 0;
};
struct final_threshold final : changing_threshold {};
struct truth_merge : bare_evidence {
  static bool merge(int& kept, const int& folded);
};
struct copying_merge : bare_evidence {
  static double merge(int kept, const int& folded);
};
struct siteless_score : bare_evidence {
  static double score(double total);
};
struct fractional_weight : bare_evidence {
  static double weight(const tracefold::prefix_node& node);
};
struct edges_without_data : bare_evidence {
  static int describe_edge(const tracefold::prefix_node& node);
};
struct changing_flag : bare_evidence {
  bool needs_negatives = true;
};
struct changing_prepare : bare_evidence {
  void prepare(tracefold::prefix_tree& tree);
};
struct limit_without_count : never_merge {
  static std::size_t red_limit(tracefold::blue_state blue);
};
struct subtracting_prefers : never_merge {
  static double prefers(const tracefold::merge_candidate& one,
                        const tracefold::merge_candidate& other);
};

template <class... Policies>
constexpr bool none_is_evidence = (!tracefold::evidence_policy<Policies> && ...);
static_assert(none_is_evidence<changing_threshold, final_threshold, truth_merge, copying_merge,
                               siteless_score, fractional_weight, edges_without_data, changing_flag,
                               changing_prepare>);
static_assert(!tracefold::selection_policy<limit_without_count> &&
              !tracefold::selection_policy<subtracting_prefers>);

TEST_CASE("a selection policy of one's own decides what is merged") {
  const auto sample = tracefold::make_sample(test::words{"a", "aa", "aaa"}, test::words{});
  const auto kept = tracefold::merge_states(sample, bare_evidence{}, never_merge{});
  CHECK(kept.model.state_count() == 4);
  CHECK(kept.statistics.selection_overrides == 0);
  CHECK(tracefold::merge_states(sample, bare_evidence{}, tracefold::first_blue{})
            .model.state_count() == 1);
}

TEST_CASE("a sample that cannot be learnt from gives an error with a code") {
  using tracefold::errc;
  const auto clash = tracefold::make_sample(test::words{"a"}, test::words{"a"});
  const auto good = tracefold::make_sample(test::words{"a"}, test::words{});
  CHECK(tracefold::check_learnable(tracefold::prefix_tree(clash), false, false).error().code ==
        errc::contradiction);
  CHECK(tracefold::check_learnable(tracefold::prefix_tree(clash), false, true).has_value());
  CHECK(tracefold::check_learnable(tracefold::prefix_tree(good), false, false).has_value());
  const tracefold::edsm_evidence edsm;
  const tracefold::all_blues all;
  CHECK(tracefold::try_merge_states(good, edsm, all).error().code == errc::no_negatives);
  CHECK(tracefold::try_randomized_ensemble(clash, edsm, all).error().code == errc::contradiction);
  CHECK(tracefold::try_boosted_ensemble(good, edsm, all).error().code == errc::no_negatives);
}

/// The chance of one particular sequence with these counts, where the state allows the events in
/// `allowed`, each with the Dirichlet weight `evenness`, and the end with the weight 1 if `ends`.
double chance_of_counts(const std::vector<unsigned>& counts, unsigned endings, unsigned allowed,
                        bool ends, double evenness) {
  const double mass = std::popcount(allowed) * evenness + (ends ? 1 : 0);
  double chance = mass == 0 ? 0 : 1;
  double drawn = 0;
  const auto draw = [&](unsigned times, double weight) {
    for (unsigned i = 0; i < times && chance != 0; ++i) {
      chance *= (weight + i) / (mass + drawn++);
    }
  };
  draw(endings, ends ? 1 : 0);
  for (unsigned event = 0; event < counts.size(); ++event) {
    draw(counts[event], (allowed >> event & 1U) != 0 ? evenness : 0);
  }
  return chance;
}

/// The same, summed over every set of allowed events with its prior.
double chance_over_supports(const std::vector<unsigned>& counts, unsigned endings,
                            double evenness) {
  const auto odds = [](int size) { return size == 0 ? 0.02 : 1.0 / ((size + 1) * (size + 1)); };
  std::vector<double> sets_of_size(counts.size() + 1);
  for (unsigned allowed = 0; allowed < 1U << counts.size(); ++allowed) {
    ++sets_of_size[static_cast<std::size_t>(std::popcount(allowed))];
  }
  double sum = 0;
  double all_priors = 0;
  for (unsigned allowed = 0; allowed < 1U << counts.size(); ++allowed) {
    const double prior = odds(std::popcount(allowed)) /
                         sets_of_size[static_cast<std::size_t>(std::popcount(allowed))];
    all_priors += prior;
    sum += prior *
           (chance_of_counts(counts, endings, allowed, false, evenness) +
            chance_of_counts(counts, endings, allowed, true, evenness)) /
           2;
  }
  return sum / all_priors;
}

TEST_CASE("support_evidence has the likelihood of a direct sum over the allowed events") {
  test::for_seeds(100, [](test::dice& random) {
    const double evenness = random.between(1, 10) / 2.0;
    const tracefold::prefix_tree tree(tracefold::make_log(random.log(random.between(1, 12), 4, 3)));
    tracefold::support_evidence policy(evenness);
    policy.prepare(tree);
    // All nodes are pooled into the root, one by one.
    auto pooled = policy.describe(tree[0]);
    std::vector<unsigned> counts(tree.event_count());
    unsigned endings = 0;
    for (tracefold::state_id node = 0; node < tree.size(); ++node) {
      const auto own = policy.describe(tree[node]);
      const double apart = pooled.likelihood + own.likelihood;
      for (auto child = tree.first_child(node); child < tree.first_child(node + 1); ++child) {
        unsigned count = counts[tree.event(child)];
        counts[tree.event(child)] += tree[child].distinct_positives;
        node == 0 ? 0 : policy.merge_edge(pooled, count, own, tree[child].distinct_positives);
      }
      endings += tree.mark(node) == tracefold::label::positive ? 1U : 0U;
      const double gain = node == 0 ? -own.likelihood : policy.merge(pooled, own);
      const double direct = std::log(chance_over_supports(counts, endings, evenness));
      REQUIRE(tracefold::support_evidence::log_likelihood(pooled) ==
              doctest::Approx(direct).epsilon(1e-5));
      REQUIRE(apart + gain == doctest::Approx(direct).epsilon(1e-5));
    }
  });
}

}  // namespace
