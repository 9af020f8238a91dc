#include <fmt/format.h>

#include <tracefold/analysis/scores.hpp>
#include <tracefold/io/check.hpp>

#include "console.hpp"
#include "files.hpp"
#include "model_report.hpp"

namespace cli {

answer score(const options& given) {
  const tracefold::io::saved_model model = load_model(given, given.model);
  tracefold::io::log_files files = open_inputs(given);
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
  if (counts.total() == 0) {
    refuse("no trace is labelled; `check` takes such a file");
  }
  json scores{{"traces", counts.total()},
              {"accuracy", counts.accuracy()},
              {"f1", counts.f1()},
              {"bcr", counts.bcr()},
              {"true_positives", counts.true_positives},
              {"false_negatives", counts.false_negatives},
              {"false_positives", counts.false_positives},
              {"true_negatives", counts.true_negatives}};
  std::string text = fmt::format(
      "accuracy {:.4f}, F1 {:.4f}, BCR {:.4f}\naccepted {} of {} positive and {} of {} negative "
      "traces\n",
      counts.accuracy(), counts.f1(), counts.bcr(), counts.true_positives, counts.positives(),
      counts.false_positives, counts.negatives());
  if (model.automata.members().size() > 1) {
    scores["disagreement"] = disagreement /= static_cast<double>(counts.total());
    text += fmt::format("two members disagree on {:.2f}% of the traces, on average\n",
                        100 * disagreement);
  }
  print(given.json ? scores.dump() + '\n' : text);
  return answer::yes;
}

}  // namespace cli
