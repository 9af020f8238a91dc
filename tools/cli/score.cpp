#include <optional>

#include <fmt/format.h>

#include <tracefold/analysis/scores.hpp>
#include <tracefold/io/check.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"

namespace tool {

namespace {

json as_json(const std::optional<double>& figure) { return figure ? json(*figure) : json(); }

json as_json(const tracefold::class_scores& scores) {
  return {{"precision", as_json(scores.precision)},
          {"recall", as_json(scores.recall)},
          {"f1", as_json(scores.f1)}};
}

std::string as_text(const std::optional<double>& figure) {
  return figure ? fmt::format("{:.4f}", *figure) : "undefined";
}

std::string as_text(const tracefold::class_scores& scores) {
  return fmt::format("precision {}, recall {}, F1 {}", as_text(scores.precision),
                     as_text(scores.recall), as_text(scores.f1));
}

}  // namespace

answer score(const options& given) {
  const tracefold::io::saved_model model = load_model(given, given.model);
  tracefold::io::log_files files = open_inputs(reading_like(given, model));
  if (!files.has_labels()) {
    refuse("score needs labelled traces: name their column with --label, or use `check`");
  }
  tracefold::io::batch_checker checker(model.automata);
  tracefold::confusion counts;
  double disagreement = 0;
  tell(files
           .stream([&](const tracefold::io::trace_batch& batch) {
             checker.check(batch, [&](const tracefold::io::checked_trace& trace) {
               counts.add(trace.origin.mark, trace.outcome.accepted());
               disagreement += trace.origin.mark == tracefold::label::none ? 0 : trace.disagreement;
             });
             return tracefold::result<>();
           })
           .value());
  require_positive_label(given, counts.positives());
  if (counts.total() == 0) {
    refuse("no trace is labelled; `check` takes such a file");
  }
  const auto positive = counts.of(tracefold::label::positive);
  const auto negative = counts.of(tracefold::label::negative);
  const bool has_both = counts.positives() != 0 && counts.negatives() != 0;
  json scores{{"traces", counts.total()},
              {"accuracy", counts.accuracy()},
              {"f1", as_json(positive.f1)},
              {"bcr", has_both ? json(counts.bcr()) : json()},
              {"positive", as_json(positive)},
              {"negative", as_json(negative)},
              {"true_positives", counts.true_positives},
              {"false_negatives", counts.false_negatives},
              {"false_positives", counts.false_positives},
              {"true_negatives", counts.true_negatives}};
  std::string text = fmt::format(
      "accuracy {:.4f}, BCR {}\n"
      "positive traces: accepted {} of {}; {}\n"
      "negative traces: rejected {} of {}; {}\n",
      counts.accuracy(), has_both ? as_text(counts.bcr()) : as_text(std::nullopt),
      counts.true_positives, counts.positives(), as_text(positive), counts.true_negatives,
      counts.negatives(), as_text(negative));
  if (model.automata.members().size() > 1) {
    scores["disagreement"] = disagreement /= static_cast<double>(counts.total());
    text += fmt::format("two members disagree on {:.2f}% of the traces, on average\n",
                        100 * disagreement);
  }
  print(given.json ? scores.dump() + '\n' : text);
  return answer::yes;
}

}  // namespace tool
