#include "common/learning.hpp"

#include <optional>

#include <fmt/format.h>

#include <tracefold/ensemble/learn.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"

namespace tool {
namespace {

void tell_choice(const tracefold::choice_report& choice) {
  std::string reason = "too few traces are left to validate on";
  if (!choice.traces_have_structure) {
    reason = "no prefix predicts its next event, so only the labels can be learnt from";
  } else if (choice.bayes_bcr) {
    reason = fmt::format("on a fifth of the traces, set aside, the BCR is {:.3f} for bayes{}",
                         *choice.bayes_bcr,
                         choice.edsm_bcr ? fmt::format(" and {:.3f} for edsm", *choice.edsm_bcr)
                                         : ", which edsm could not clearly beat");
  }
  tell(fmt::format("Picked {}: {}.", choice.prefers_edsm ? "edsm" : "bayes", reason));
}

}  // namespace

tracefold::learn_options learn_options_of(const options& given) {
  tracefold::learn_options chosen{*named<tracefold::method>(method_names, given.method)};
  if (!given.blues.empty()) {
    chosen.selection = given.blues == "all" ? tracefold::best_score(tracefold::all_blues{})
                                            : tracefold::heaviest_blue{};
  }
  if (!given.ensemble.empty()) {
    chosen.kind = given.ensemble == "boost" ? tracefold::ensemble_kind::boost
                                            : tracefold::ensemble_kind::random;
  }
  chosen.run.members = given.members.value_or(chosen.run.members);
  chosen.run.noise = given.noise;
  chosen.run.seed = given.seed;
  chosen.run.merging = {given.majority, given.threads, show_progress(), given.prefix_closed};
  if (given.time_limit) {
    chosen.run.merging.control.stop =
        tracefold::deadline(std::chrono::duration<double>(*given.time_limit));
  }
  chosen.effort = given.effort.value_or(1);
  chosen.wrong_labels = given.wrong_labels;
  return chosen;
}

void refuse_ignored_options(const options& given, const std::string& method) {
  const bool tails = method == "ktails";
  const bool merges_labels = !tails && method != "mealy" && method != "predictive";
  const auto check = [&](bool is_given, bool is_used, const char* option) {
    if (is_given && !is_used) {
      refuse(fmt::format(
          "{} does not apply to --method {}{}", option, method,
          given.method == "auto" ? ", which auto picks here; name another method" : ""));
    }
  };
  check(given.k.has_value(), tails, "-k");
  check(!given.k_for.empty(), tails, "--k-for");
  check(!given.blues.empty(), merges_labels && method != "rpni" && method != "best", "--blues");
  check(!given.ensemble.empty(), merges_labels && method != "best", "--ensemble");
  check(given.effort.has_value(), method == "best", "--effort");
  check(given.time_limit.has_value(), merges_labels, "--time-limit");
  check(given.majority, merges_labels, "--majority");
  check(given.wrong_labels.value_or(0) != 0, merges_labels, "--wrong-labels");
  if (given.majority && given.wrong_labels == 0) {
    refuse("--majority overrules labels, which --wrong-labels 0 forbids");
  }
  if ((given.members || given.noise) && given.ensemble.empty()) {
    refuse("--members and --noise need --ensemble");
  }
  if (!given.validation.empty() && given.ensemble != "boost") {
    refuse("--validation needs --ensemble boost");
  }
}

learnt_model learn_model(const tracefold::io::stored_log& log, const options& given) {
  if (given.method == "auto") {
    refuse_ignored_options(given, "auto");
  }
  const tracefold::prefix_tree tree(log.traces, given.prefix_closed);
  std::optional<tracefold::io::stored_log> validation;
  if (!given.validation.empty()) {
    validation =
        open_inputs(with_naming(given, log.summary.naming), {given.validation}).store().value();
  }
  const auto outcome = tracefold::learn(log.traces, tree, learn_options_of(given),
                                        validation ? &validation->traces : nullptr);
  if (!outcome && outcome.error().code == tracefold::errc::contradiction) {
    throw tracefold::error_exception(tree.first_contradiction() && !given.majority
                                         ? log.explain(*tree.first_contradiction())
                                         : log.explain_bad_prefix(*tree.first_bad_prefix()));
  }
  const auto& learnt = outcome.value();
  if (learnt.choice && tree.has(tracefold::label::negative)) {
    tell_choice(*learnt.choice);
  }
  if (learnt.statistics.retired_reds != 0) {
    tell(fmt::format("To finish in time on very long traces, later merges left out {}.",
                     counted(learnt.statistics.retired_reds, "early state")));
  }
  if (learnt.stopped == tracefold::stop_reason::cancelled) {
    tell("tracefold: warning: the time limit cut the run short; the model still fits the traces");
  }
  if (learnt.learnt_nothing) {
    tell(
        "tracefold: warning: nothing was learnt: on traces that were set aside, the model does no "
        "better than chance. The events may not decide the labels, or the traces may be too few");
  }
  return {{tracefold::ensemble<tracefold::nfa<std::string>>(learnt.model),
           std::string(method_names[static_cast<std::size_t>(learnt.learner)]),
           {},
           {},
           log.summary.naming},
          learnt.suspects,
          learnt.learnt_nothing};
}

}  // namespace tool
