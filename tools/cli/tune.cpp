#include <algorithm>

#include <fmt/format.h>

#include <tracefold/analysis/tune.hpp>
#include <tracefold/io/plot.hpp>
#include <tracefold/io/shell.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"
#include "outputs.hpp"

namespace tool {
namespace {

tracefold::tune_options<std::string> tune_options_of(const options& given) {
  if ((given.precision ? 1 : 0) + (given.max_size ? 1 : 0) + (given.reject.empty() ? 0 : 1) != 1) {
    refuse("tune needs one goal: --precision P, --max-size N or --reject FILE");
  }
  if (!given.plot.empty() && !given.plot.ends_with(".svg")) {
    refuse("--plot writes .svg");
  }
  tracefold::tune_options<std::string> chosen{
      tracefold::reach_precision{given.precision.value_or(0)}, given.around};
  if (given.max_size) {
    chosen.goal = tracefold::stay_within{*given.max_size};
  }
  chosen.max_k = given.max_k.value_or(chosen.max_k);
  chosen.level = named<tracefold::reduction>(reduction_names, given.reduce).value_or(chosen.level);
  chosen.threads = given.threads;
  chosen.control = show_progress();
  return chosen;
}

/// The negative traces of the `--reject` file, or all of them if it has none.
tracefold::reject_all<std::string> traces_to_reject(const options& given) {
  const auto bad = open_inputs(given, {given.reject}).store().value();
  const bool has_negatives = bad.traces.count(tracefold::label::negative) != 0;
  const auto log =
      has_negatives ? bad.traces.with_label(tracefold::label::negative) : bad.traces.log();
  tracefold::reject_all<std::string> goal;
  for (std::size_t i = 0; i < log.size(); ++i) {
    goal.traces.push_back(log.events().spell(log.ids(i)));
  }
  return goal;
}

/// `flags`, or where they are many and a model is saved, the option that stands for them.
std::string shortest_flags(const options& given, const tracefold::io::named_horizons& horizons,
                           const std::string& flags) {
  constexpr std::size_t few = 3;
  const auto saved = std::ranges::find_if(
      given.outputs, [](const std::string& path) { return path.ends_with(".json"); });
  if (saved == given.outputs.end() || horizons.k_for.size() <= few) {
    return flags;
  }
  return "--like " + tracefold::io::shell_word(*saved) +
         (given.reduce.empty() ? "" : " --reduce " + given.reduce);
}

}  // namespace

answer tune(const options& given) {
  namespace io = tracefold::io;
  auto chosen = tune_options_of(given);
  vet_outputs(given);
  if (!given.plot.empty()) {
    vet_output(given, given.plot);
  }
  stopwatch clock;
  const auto [log, summary] = read_positives(given);
  if (!given.reject.empty()) {
    chosen.goal = traces_to_reject(with_naming(given, summary.naming));
  }
  json seconds{{"read", clock.lap()}};
  for (const std::string& name : given.around) {
    require_event("--around", name, log.events());
  }
  const auto table =
      tracefold::make_tail_table(log, tracefold::horizons<std::string>(chosen.max_k));
  const auto found = tracefold::tune(table, tracefold::precision_meter(log), chosen);
  const io::named_horizons horizons{found.k, {found.k_for.begin(), found.k_for.end()}};
  const auto unreduced = table.model_for(horizons.policy());
  seconds["infer"] = clock.lap();
  io::saved_model model = reduced_tails(unreduced, horizons, given);
  model.naming = summary.naming;
  model.reading = summary.reading;
  seconds["reduce"] = clock.lap();

  const std::string measure = !given.reject.empty()  ? "rejected share"
                              : given.around.empty() ? "precision"
                                                     : "conditional precision";
  std::string key = measure;
  std::ranges::replace(key, ' ', '_');
  const io::size_plot plot{found.plain, found.front, found.chosen, measure};
  output_failure failure = write_outputs(given, model);
  if (!given.plot.empty()) {
    failure.attempt([&] { save_files({{given.plot, io::plot_svg(plot)}}); });
  }
  const std::string flags =
      io::horizon_options(horizons) + (given.reduce.empty() ? "" : " --reduce " + given.reduce);
  json description = describe(model, summary);
  description.update({{"met", found.is_met},
                      {"size", found.chosen.size},
                      {key, found.chosen.quality},
                      {"k", found.k},
                      {"k_for", horizons.k_for},
                      {"options", flags},
                      {"seconds", seconds}});
  for (const tracefold::tune_point& point : found.plain) {
    description["plain"].push_back({{"size", point.size}, {key, point.quality}});
  }
  print_description(description, given);
  if (!given.json) {
    print(fmt::format("{}{} size {}, {} {:.6g}\n{}\n", io::plot_text(plot),
                      found.is_met ? "Chosen:" : "Nearest:", found.chosen.size, measure,
                      found.chosen.quality, shortest_flags(given, horizons, flags)));
  }
  if (!found.is_met) {
    tell(given.max_size ? "No horizons give a model that small."
                        : fmt::format("The goal is not met with k up to {}; --max-k raises that.",
                                      chosen.max_k));
  }
  failure.raise();
  return found.is_met ? answer::yes : answer::no;
}

}  // namespace tool
