#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/analysis/detail/counts.hpp>
#include <tracefold/detail/parallel_for.hpp>
#include <tracefold/detail/sequence_set.hpp>
#include <tracefold/ensemble/detail/likelihood_search.hpp>
#include <tracefold/ensemble/detail/misfits.hpp>
#include <tracefold/merge/support.hpp>
#include <tracefold/merge/tolerant.hpp>

namespace tracefold::detail {

// Finds wrong labels where positive traces are walks of a machine, and negative ones stray from it.
// A model takes in a stray trace that is labelled positive, so each trace is judged by a model that
// has not seen it.

/// The largest share of wrong labels that is found here without being given.
inline constexpr double most_guessed_share = 0.15;

/// How well a trace fits a model that has not seen it. The first grades are for accepted traces, by
/// the rarest step that they take. The others are for rejected ones, by their number of faults.
using fit_grade = std::uint8_t;
inline constexpr fit_grade accepted_grades = 3;
inline constexpr fit_grade all_grades = 9;

/// Grades traces on one model. After a fault it goes on from the state that the event most often
/// leads to.
class fit_grader {
 public:
  fit_grader(const prefix_tree& training, const graph<>& model)
      : model_(with_counts(training, model)),
        ends_(end_counts(model_)),
        usual_target_(training.event_count()) {
    std::map<std::pair<event_id, state_id>, count_type> arrivals;
    std::vector<count_type> most(training.event_count());
    model_.for_each_edge([&](const edge& step) {
      if (const count_type count = arrivals[{step.event, step.target}] += step.count;
          count > most[step.event]) {
        most[step.event] = count;
        usual_target_[step.event] = step.target;
      }
    });
  }

  [[nodiscard]] fit_grade operator()(id_span trace) const {
    constexpr count_type common = 8;
    std::size_t faults = 0;
    count_type rarest = common;
    state_id state = 0;
    for (const event_id event : trace) {
      const auto step = model_.arcs(state, event);
      faults += step.empty() ? 1U : 0U;
      rarest = step.empty() ? rarest : std::min(rarest, step[0].count);
      state = step.empty() ? usual_target_[event] : step[0].target;
    }
    faults += model_.is_accepting(state) ? 0U : 1U;
    rarest = std::min(rarest, ends_[state]);
    if (faults == 0) {
      return rarest == common ? 0 : rarest > 2 ? 1 : 2;
    }
    return static_cast<fit_grade>(std::min<std::size_t>(accepted_grades + faults, all_grades) - 1);
  }

 private:
  graph<> model_;
  std::vector<count_type> ends_;
  std::vector<state_id> usual_target_;
};

/// The grade of each labelled node of `tree`, by cross-validation. The models learn from the traces
/// that are not `doubted`.
template <class Evidence>
std::vector<fit_grade> cross_grades(const prefix_tree& tree, const std::vector<bool>& doubted,
                                    const Evidence& evidence, const search_options& options) {
  constexpr std::size_t folds = 5;
  const auto fold_of = [&](state_id node) { return derive_seed(options.seed, node) % folds; };
  const best_score selection = heaviest_blue_of_few_reds();
  std::vector<fit_grade> grades(tree.size());
  parallel_for(folds, options.threads, [&](std::size_t fold) {
    const prefix_tree training =
        tree.without([&](state_id node) { return doubted[node] || fold_of(node) == fold; });
    const fit_grader grade(
        training, merge_tree(training, evidence, selection, 1, {options.control.stop}).model);
    tree.for_each_trace([&](state_id node, id_span trace) {
      if (fold_of(node) == fold) {
        grades[node] = grade(trace);
      }
    });
  });
  return grades;
}

/// How many traces have each grade, and how many of those are labelled positive.
struct grade_tally {
  grade_tally(const prefix_tree& tree, const std::vector<fit_grade>& grades) {
    for (state_id node = 0; node < tree.size(); ++node) {
      positives[grades[node]] += tree.mark(node) == label::positive ? 1 : 0;
      traces[grades[node]] += tree.mark(node) != label::none ? 1 : 0;
    }
  }

  /// Nearly all traces of the worst grades are truly negative, and those of the best truly
  /// positive.
  [[nodiscard]] double wrong_share() const {
    const auto of_worst = [](const auto& counts) {
      return std::accumulate(counts.begin() + accepted_grades + 1, counts.end(), 0.0);
    };
    return std::min((of_worst(positives) + 0.5) / (of_worst(traces) + 1),
                    (traces[0] - positives[0] + 0.5) / (traces[0] + 1));
  }

  std::array<double, all_grades> positives{};
  std::array<double, all_grades> traces{};
};

/// Doubts each label that the labels of the other traces of its grade speak against.
inline label_review doubt_by_grade(const prefix_tree& tree, const std::vector<fit_grade>& grades,
                                   std::optional<double> wrong_share) {
  // Leaving out a right label costs less than keeping a wrong one.
  constexpr double least_odds = 0.5;
  const grade_tally tally(tree, grades);
  const auto& [positives, traces] = tally;
  const double share =
      wrong_share.value_or(std::clamp(tally.wrong_share(), least_wrong_share, most_guessed_share));
  label_review review{std::vector<bool>(tree.size()), share};
  for (state_id node = 0; node < tree.size(); ++node) {
    const double labelled_positive = (positives[grades[node]] + 0.5) / (traces[grades[node]] + 1);
    const double truly_positive =
        std::clamp((labelled_positive - share) / (1 - 2 * share), 0.002, 0.998);
    const auto margin = static_cast<double>(tree.margin(node));
    const double log_odds =
        std::log(truly_positive / (1 - truly_positive)) + margin * std::log((1 - share) / share);
    review.doubted[node] =
        margin != 0 && (margin > 0 ? -log_odds : log_odds) > std::log(least_odds);
  }
  return review;
}

/// Without a `wrong_share`, labels are doubted only if that clearly pays on held-out traces.
template <class = void>
label_review review_by_walks(const prefix_tree& tree, std::optional<double> wrong_share,
                             search_options options) {
  constexpr double clear_lead = 3;
  constexpr double least_to_look_into = 0.004;
  constexpr std::size_t rounds = 4;
  const auto evidence = [&](double evenness) {
    return tolerant(wrong_share.value_or(usual_wrong_share), support_evidence(evenness));
  };
  label_review review{std::vector<bool>(tree.size())};
  std::vector<fit_grade> strict;
  if (!wrong_share) {
    // The rounds take dozens of greedy runs, and a model this large could hardly judge a label.
    if (constexpr std::uint64_t most_transitions = 10'000; !merges_within(tree, most_transitions)) {
      return {};
    }
    search_options as_in_last_round = options;
    as_in_last_round.seed += rounds;
    strict = cross_grades(tree, review.doubted, support_evidence(), as_in_last_round);
    if (grade_tally(tree, strict).wrong_share() < least_to_look_into) {
      return {};
    }
  }
  std::vector<fit_grade> grades;
  for (std::size_t round = 0; round < rounds; ++round) {
    (void)options.control.proceed({"checking labels", round, rounds});
    ++options.seed;
    // Stray traces make states look uneven, until most of them are left out.
    grades = cross_grades(tree, review.doubted, evidence(round < 2 ? 0.5 : 5), options);
    review = doubt_by_grade(tree, grades, wrong_share);
  }
  if (wrong_share) {
    return review;
  }

  paired_mistakes mistakes;
  for (state_id node = 0; node < tree.size(); ++node) {
    const auto is_wrong = [&](fit_grade grade) {
      return tree.mark(node) == (grade < accepted_grades ? label::negative : label::positive);
    };
    mistakes.add(is_wrong(strict[node]), is_wrong(grades[node]));
  }
  // A larger share more likely shows that the models are poor than that the labels are.
  const bool is_plausible =
      review.wrong_share > least_to_look_into && review.wrong_share < most_guessed_share;
  return is_plausible && mistakes.tolerant_lead() > clear_lead ? review : label_review{};
}

}  // namespace tracefold::detail
