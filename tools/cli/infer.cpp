#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include <fmt/format.h>

#include <tracefold/analysis/scores.hpp>
#include <tracefold/ensemble/choose_method.hpp>
#include <tracefold/io/mealy.hpp>
#include <tracefold/io/sinks.hpp>
#include <tracefold/io/wording.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "common/console.hpp"
#include "common/inferring.hpp"
#include "common/inputs.hpp"
#include "common/learning.hpp"
#include "common/model_report.hpp"
#include "outputs.hpp"
#include "table.hpp"

namespace tool {
namespace {

namespace io = tracefold::io;
using tracefold::label;

/// One run of the command, which reads the inputs in the way that its method needs.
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
    const bool wants_tails = has_tables || given_.method == "ktails" ||
                             (given_.method == "auto" && (given_.k || !given_.k_for.empty()));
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
    const bool may_choose = given_.method == "auto" && !wants_tails && given_.ensemble.empty();
    io::log_files files = open_inputs(may_choose ? with_waits(given_) : given_);
    if (!files.has_labels() && wants_tails) {
      const io::read_table read = files.count_tails(horizons_.policy()).value();
      note_reading(read.summary);
      finish(tails_model(read.table));
    } else if (!files.has_labels() && may_choose) {
      refuse_ignored_options(given_, "ktails");
      tracefold::log_digest<std::string> digest;
      note_reading(files.stream(io::sink_into(digest)).value());
      finish_default(digest);
    } else {
      run_stored(files.store().value(), wants_tails, may_choose);
    }
  }

 private:
  void run_stored(const io::stored_log& log, bool wants_tails, bool may_choose) {
    note_reading(log.summary);
    vet_labels(log.traces);
    if (wants_tails) {
      finish(tails_model(make_tail_table(positives_of(log), horizons_.policy(), {given_.threads})),
             &log.traces);
    } else if (given_.method == "predictive") {
      finish_learnt(infer_predictive(tracefold::make_variants(positives_of(log)), given_),
                    &log.traces);
    } else if (may_choose && log.traces.count(label::negative) == 0) {
      refuse_ignored_options(given_, "ktails");
      tracefold::log_digest<std::string> digest;
      for (std::size_t trace = 0; trace < log.traces.size(); ++trace) {
        if (log.traces.labels()[trace] == label::positive) {
          digest.add(log.traces.log()[trace], log.details_of(trace).waits);
        }
      }
      finish_default(digest);
    } else {
      learnt_model learnt = learn_model(log, given_);
      note_suspects(log, learnt.suspects);
      findings_["learnt_nothing"] = learnt.learnt_nothing;
      finish_learnt(std::move(learnt.saved));
    }
  }

  void finish_default(const tracefold::log_digest<std::string>& digest) {
    default_model chosen = infer_default(digest, given_);
    io::saved_model& model = chosen.saved;
    tell(chosen.reason);
    findings_["options"] = chosen.options;
    if (summary_.has_doubtful_waits) {
      for (auto& step : model.profile->steps) {
        step.waits = {};
      }
    }
    note_bottlenecks(tracefold::bottlenecks(model.profile->steps));
    if (!given_.outputs.empty()) {
      traces_ = digest.traces();
    }
    if (given_.prefix_closed) {
      model.automata = tracefold::prefix_closure(model.automata.best_member());
    }
    finish_learnt(std::move(model));
  }

  void note_bottlenecks(std::span<const tracefold::bottleneck<std::string>> slowest) {
    constexpr std::size_t most_listed = 10;
    constexpr std::size_t most_told = 3;
    for (const auto& [step, share] : slowest.first(std::min(slowest.size(), most_listed))) {
      json& listed = findings_["bottlenecks"];
      listed.push_back({{"from", *step.from},
                        {"to", *step.to},
                        {"share", share},
                        {"count", step.waits.count()},
                        {"total", step.waits.total()},
                        {"median", step.waits.median()},
                        {"p95", step.waits.quantile(0.95)}});
      if (listed.size() <= most_told) {
        tell(fmt::format(
            "{} of all time passes {}: {}, with a median of {} and a 95th percentile of {}.",
            io::percent_text(share), io::step_text(step.from, step.to),
            counted(step.waits.count(), "wait"), io::duration_text(step.waits.median()),
            io::duration_text(step.waits.quantile(0.95))));
      }
    }
  }

  void finish_learnt(io::saved_model model,
                     const tracefold::sample<std::string>* with_negatives = nullptr) {
    seconds_["infer"] = clock_.lap();
    reduce_model(model, given_);
    finish(std::move(model), with_negatives);
  }

  void run_mealy() {
    refuse_ignored_options(given_, "mealy");
    vet_outputs(given_);
    const io::stored_log log = open_inputs(given_).store().value();
    note_reading(log.summary);
    vet_labels(log.traces);
    io::saved_model model = io::learn_mealy(log, {given_.seed, show_progress()}).value();
    const auto arcs = model.automata.best_member().structure().arcs();
    const auto guesses =
        static_cast<std::size_t>(std::ranges::count(arcs, 0U, &tracefold::graph<>::arc::count));
    findings_["guesses"] = guesses;
    if (guesses != 0) {
      tell(fmt::format("Guessed {} of {}, where a state has not seen an input.", guesses,
                       counted(arcs.size(), "transition")));
    }
    finish_learnt(std::move(model), &log.traces);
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
      if (given_.like.empty()) {
        require_event("--k-for", name, table.events());
      }
    }
    const auto model = table.model();
    seconds_["infer"] = clock_.lap();
    return reduced_tails(model, horizons_, given_);
  }

  void finish(io::saved_model model,
              const tracefold::sample<std::string>* with_negatives = nullptr) {
    seconds_["reduce"] = clock_.lap();
    model.naming = summary_.naming;
    model.reading = summary_.reading;
    const output_failure failure =
        write_outputs(given_, model, {.traces = traces_ ? &*traces_ : nullptr});
    json description = describe(model, summary_);
    description.update(findings_);
    if (with_negatives != nullptr && with_negatives->count(label::negative) != 0) {
      description["misfits"] = description["negatives_accepted"] =
          count_accepted(model, *with_negatives);
    }
    description["seconds"] = seconds_;
    print_description(description, given_);
    failure.raise();
  }

  static std::uint64_t count_accepted(const io::saved_model& model,
                                      const tracefold::sample<std::string>& traces) {
    const tracefold::confusion counts = model.automata.members().size() == 1
                                            ? tracefold::score(model.automata.best_member(), traces)
                                            : tracefold::score(model.automata, traces);
    tell(fmt::format("{} used the positive traces only; the model accepts {} of the {}.",
                     model.method, counts.false_positives,
                     counted(counts.negatives(), "negative trace")));
    return counts.false_positives;
  }

  const options& given_;
  io::named_horizons horizons_;
  io::read_summary summary_;
  std::optional<tracefold::variants<std::string>> traces_;  // For the caption of a picture.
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
