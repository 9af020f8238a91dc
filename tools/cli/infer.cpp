#include <span>
#include <string>

#include <fmt/format.h>

#include <tracefold/analysis/monitor.hpp>
#include <tracefold/ensemble/choose_method.hpp>
#include <tracefold/io/mealy.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/learning.hpp"
#include "common/model_report.hpp"
#include "outputs.hpp"
#include "table.hpp"

namespace tool {
namespace {

namespace io = tracefold::io;
using tracefold::label;

/// One run of the command, which reads and then takes one of two roads.
class inference {
 public:
  explicit inference(const options& given) : given_(given), horizons_(horizons_of(given)) {}

  void run() {
    if (given_.method == "mealy" ||
        (given_.method == "auto" && !given_.reading.response_column.empty() && !given_.k &&
         given_.k_for.empty())) {
      run_mealy();
      return;
    }
    const bool has_tables = std::ranges::any_of(given_.inputs, is_table);
    if (has_tables && given_.method != "auto" && given_.method != "ktails") {
      refuse("a tail table only serves --method ktails");
    }
    const bool wants_tails =
        has_tables || (given_.method == "auto" && (given_.k || !given_.k_for.empty()));
    const auto uses_tails = [&](bool has_negatives) {
      return wants_tails || tracefold::uses_tails(learn_options_of(given_), has_negatives);
    };
    if (given_.method != "auto" || wants_tails) {
      refuse_ignored_options(given_, wants_tails ? "ktails" : given_.method);
    }
    vet_outputs(given_);
    if (has_tables) {
      const io::saved_table all = gather_table(given_);
      horizons_ = all.horizons;
      note_reading(all.counted.summary);
      finish(tails_model(all.counted.table));
      return;
    }
    io::log_files files = open_inputs(given_);
    if (!files.has_labels() && uses_tails(false)) {
      refuse_ignored_options(given_, "ktails");
      const io::read_table read = files.count_tails(horizons_.policy()).value();
      note_reading(read.summary);
      finish(tails_model(read.table));
      return;
    }
    const io::stored_log log = files.store().value();
    note_reading(log.summary);
    vet_labels(log.traces);
    if (uses_tails(log.traces.count(label::negative) != 0)) {
      refuse_ignored_options(given_, "ktails");
      finish(tails_model(make_tail_table(positives_of(log), horizons_.policy(), {given_.threads})),
             &log.traces);
    } else {
      learnt_model learnt = learn_model(log, given_);
      seconds_["infer"] = clock_.lap();
      reduce_model(learnt.saved, given_);
      note_suspects(log, learnt.suspects);
      findings_["learnt_nothing"] = learnt.learnt_nothing;
      finish(std::move(learnt.saved));
    }
  }

 private:
  void run_mealy() {
    refuse_ignored_options(given_, "mealy");
    vet_outputs(given_);
    const io::stored_log log = open_inputs(given_).store().value();
    note_reading(log.summary);
    vet_labels(log.traces);
    io::saved_model model = io::learn_mealy(log, {given_.seed, show_progress()}).value();
    seconds_["infer"] = clock_.lap();
    reduce_model(model, given_);
    const auto arcs = model.automata.best_member().structure().arcs();
    const auto guesses =
        static_cast<std::size_t>(std::ranges::count(arcs, 0U, &tracefold::graph<>::arc::count));
    findings_["guesses"] = guesses;
    if (guesses != 0) {
      tell(fmt::format("Guessed {} of {}, where a state has not seen an input.", guesses,
                       counted(arcs.size(), "transition")));
    }
    finish(std::move(model), &log.traces);
  }

  void note_suspects(const io::stored_log& log, std::span<const tracefold::suspect> suspects) {
    constexpr std::size_t most_told = 20;
    findings_["misfits"] = suspects.size();
    if (!suspects.empty()) {
      tell(fmt::format("The model overrules {} of {}. The most doubtful come first{}:",
                       suspects.size(), counted(log.traces.size(), "label"),
                       suspects.size() > most_told ? ", and --json lists them all" : ""));
    }
    json& listed = findings_["suspects"] = json::array();
    for (const auto& [trace, opposed_by] : suspects) {
      const io::trace_origin& origin = log.origins[trace];
      const std::string file = io::printable(log.files[origin.file]);
      const char* mark = origin.mark == label::positive ? "positive" : "negative";
      listed.push_back(
          {{"file", file}, {"line", origin.line}, {"label", mark}, {"opposed_by", opposed_by}});
      if (listed.size() <= most_told) {
        tell(fmt::format("{}:{}: is labelled {}, against {} in the same state", file, origin.line,
                         mark, counted(opposed_by, "trace")));
      }
    }
  }

  void note_reading(const io::read_summary& summary) {
    summary_ = summary;
    tell(summary);
    seconds_["read"] = clock_.lap();
  }

  void vet_labels(const tracefold::sample<std::string>& traces) const {
    const std::size_t unlabelled = traces.count(label::none);
    if (unlabelled == traces.size()) {
      refuse("no trace is labelled, so there is nothing to learn from; `check` takes such a file");
    }
    require_positive_label(given_, traces.count(label::positive));
    if (unlabelled != 0) {
      tell(fmt::format("Left out {}.", counted(unlabelled, "unlabelled trace")));
    }
  }

  io::saved_model tails_model(const tracefold::tail_table<std::string>& table) {
    for (const auto& [name, k] : horizons_.k_for) {
      require_event("--k-for", name, table.events());
    }
    const auto model = table.model();
    seconds_["infer"] = clock_.lap();
    return reduced_tails(model, horizons_, given_);
  }

  void finish(io::saved_model model,
              const tracefold::sample<std::string>* with_negatives = nullptr) {
    seconds_["reduce"] = clock_.lap();
    model.naming = summary_.naming;
    const output_failure failure = write_outputs(given_, model);
    json description = describe(model, summary_);
    description.update(findings_);
    if (with_negatives != nullptr && with_negatives->count(label::negative) != 0) {
      description["misfits"] = description["negatives_accepted"] =
          count_accepted(model, with_negatives->with_label(label::negative));
    }
    description["seconds"] = seconds_;
    print_description(description, given_);
    failure.raise();
  }

  static std::size_t count_accepted(const io::saved_model& model,
                                    const tracefold::trace_log<std::string>& negatives) {
    tracefold::monitor watcher(model.automata.best_member());
    std::size_t accepted = 0;
    for (std::size_t i = 0; i < negatives.size(); ++i) {
      accepted += watcher.check(negatives[i]).accepted() ? 1U : 0U;
    }
    tell(fmt::format("{} used the positive traces only; the model accepts {} of the {}.",
                     model.method, accepted, counted(negatives.size(), "negative trace")));
    return accepted;
  }

  const options& given_;
  io::named_horizons horizons_;
  io::read_summary summary_;
  stopwatch clock_;
  json seconds_;
  json findings_{{"misfits", 0}};  // What the learner adds to the report.
};

}  // namespace

answer infer(const options& given) {
  inference(given).run();
  return answer::yes;
}

}  // namespace tool
