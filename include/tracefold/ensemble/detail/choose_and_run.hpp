#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <tracefold/ensemble/detail/choose.hpp>
#include <tracefold/ensemble/detail/misfits.hpp>
#include <tracefold/ensemble/detail/run_learner.hpp>
#include <tracefold/ensemble/learn_options.hpp>

namespace tracefold::detail {

/// `problem`, which also names `wrong_labels` if that would settle it.
inline error allowing_wrong_labels(error problem) {
  if (problem.code == errc::contradiction) {
    problem.options.emplace_back("wrong_labels");
  }
  return problem;
}

/// What a learner made of a prefix tree.
struct learner_run {
  method learner;
  std::optional<choice_report> choice{};
  committee trained{};
  bool learnt_nothing = false;
};

/// Runs the learner of `options` on the traces that `review` has left, and picks it first if need
/// be.
template <class = void>
learner_run choose_and_run(const prefix_tree& trusted, const label_review& review,
                           const std::optional<validation_set>& checks,
                           const learn_options& options, const search_options& search) {
  learner_run run{options.learner};
  if (run.learner == method::automatic || run.learner == method::best) {
    run.choice = review.model ? choice_report{.traces_have_structure = false, .prefers_edsm = true}
                              : choose_learner(trusted, search);
    run.choice->held_out = review.held_out ? review.held_out : run.choice->held_out;
  }
  const bool prefers_edsm = run.choice && run.choice->prefers_edsm;
  if (run.learner == method::automatic) {
    run.learner = prefers_edsm ? method::edsm : method::bayes;
  }
  const bool is_plain_edsm = run.learner == method::edsm && options.kind == ensemble_kind::none &&
                             !options.selection && !trusted.is_prefix_closed();
  const bool reuses_review = review.model && is_plain_edsm;
  run.trained = reuses_review
                    ? committee{{*review.model}}
                    : run_learner(trusted, run.learner, prefers_edsm, checks, options, search);
  const bool has_searched =
      reuses_review || run.learner == method::best || run.learner == method::bayes;
  if (has_searched && search.control.stop.stop_requested()) {
    run.trained.stopped = stop_reason::cancelled;
  }
  // The last run has more traces than the one that was scored, and may have found the pattern after
  // all.
  constexpr std::uint64_t enough_to_tell = 20;
  const auto held_out = run.choice ? run.choice->held_out : std::nullopt;
  const graph<>& best = run.trained.members[run.trained.rule.best];
  run.learnt_nothing =
      held_out && std::min(held_out->positives(), held_out->negatives()) >= enough_to_tell &&
      !held_out->beats_chance() &&
      (best.state_count() == 1 || !review.trusts_all() || !describes_briefly(trusted, best));
  return run;
}

}  // namespace tracefold::detail
