#include <fmt/format.h>

#include <tracefold/analysis/novelty.hpp>
#include <tracefold/analysis/precision.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"

namespace tool {

answer precision(const options& given) {
  const tracefold::io::saved_model saved = load_model(given, given.model);
  const auto model = single_automaton(saved);
  const auto log = read_positives(reading_like(given, saved)).traces;
  for (const std::string& name : given.around) {
    require_event("--around", name, model.events());
  }
  json figures;
  std::string text;
  const auto add = [&](const std::string& key, const char* words,
                       const std::optional<tracefold::estimate>& figure) {
    figures[key] = figure ? json(figure->value) : json();
    text += figure ? fmt::format("{}: {:.6g}", words, figure->value)
                   : fmt::format("{}: none, as no walk holds such an event", words);
    if (figure && !figure->is_exact) {
      figures[key + "_interval"] = {figure->low, figure->high};
      text += fmt::format(" (sampled; 95% within {:.4g} to {:.4g})", figure->low, figure->high);
    }
    text += '\n';
  };
  const tracefold::precision_meter meter(log);
  const tracefold::precision_options sampling{.seed = given.seed, .control = show_progress()};
  const auto measured = meter.measure(model, given.around, sampling).value();
  add("precision", "precision", tracefold::estimate{measured.precision});
  if (!given.around.empty()) {
    add("conditional_precision", "conditional precision", measured.conditional);
    add("filter_rate", "filter rate against k = 1",
        meter.filter_rate(tracefold::k_tails(log, 1), model, given.around, sampling).value());
  }
  if (const auto weighted = meter.weighted(model)) {
    add("weighted_precision", "frequency-weighted precision", tracefold::estimate{*weighted});
  }
  if (saved.tail_horizons) {
    add("new_transition_chance", "chance that one more trace adds a transition",
        tracefold::estimate{tracefold::novelty(log, saved.tail_horizons->policy())});
  }
  print(given.json ? figures.dump() + '\n' : text);
  return answer::yes;
}

}  // namespace tool
