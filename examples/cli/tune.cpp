#include <fmt/format.h>

#include <tracefold/analysis/tune.hpp>
#include <tracefold/io/plot.hpp>
#include <tracefold/io/shell.hpp>

#include "console.hpp"
#include "files.hpp"
#include "model_report.hpp"

namespace cli {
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
  } else if (!given.reject.empty()) {
    const auto bad = open_inputs(given, {given.reject}).store().value();
    const bool has_negatives = bad.traces.count(tracefold::label::negative) != 0;
    const auto log =
        has_negatives ? bad.traces.with_label(tracefold::label::negative) : bad.traces.log();
    auto& traces = chosen.goal.emplace<tracefold::reject_all<std::string>>().traces;
    for (std::size_t i = 0; i < log.size(); ++i) {
      traces.push_back(log.events().spell(log.ids(i)));
    }
  }
  chosen.max_k = given.max_k.value_or(chosen.max_k);
  chosen.level = named<tracefold::reduction>(reduction_names, given.reduce).value_or(chosen.level);
  chosen.threads = given.threads;
  chosen.control = show_progress();
  return chosen;
}

}  // namespace

answer tune(const options& given) {
  namespace io = tracefold::io;
  const auto chosen = tune_options_of(given);
  vet_outputs(given);
  stopwatch clock;
  const auto [log, summary] = read_positives(given);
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
  const io::saved_model model = reduced_tails(unreduced, horizons, given);
  seconds["reduce"] = clock.lap();

  const std::string measure = !given.reject.empty()  ? "rejected share"
                              : given.around.empty() ? "precision"
                                                     : "conditional precision";
  std::string key = measure;
  std::ranges::replace(key, ' ', '_');
  const io::size_plot plot{found.plain, found.front, found.chosen, measure};
  named_contents files = output_contents(given, model);
  if (!given.plot.empty()) {
    files.emplace_back(given.plot, io::plot_svg(plot));
  }
  save_files(files);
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
                      found.chosen.quality, flags));
  }
  if (!found.is_met) {
    tell(given.max_size ? "No horizons give a model that small."
                        : fmt::format("The goal is not met with k up to {}; --max-k raises that.",
                                      chosen.max_k));
  }
  return found.is_met ? answer::yes : answer::no;
}

}  // namespace cli
