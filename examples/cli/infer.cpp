#include <string>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <tracefold/io/read.hpp>
#include <tracefold/reduce/reduce.hpp>

#include "console.hpp"
#include "files.hpp"
#include "options.hpp"

namespace cli {
namespace {

namespace io = tracefold::io;

io::named_horizons horizons_of(const options& given) {
  io::named_horizons chosen{given.k.value_or(2)};
  for (const std::string& rule : given.k_for) {
    const std::size_t colon = rule.find(':');
    const auto k = io::detail::parse_number<std::size_t>(std::string_view(rule).substr(0, colon));
    if (colon == std::string::npos || k.value_or(0) == 0) {
      refuse("--k-for takes K:EVENT with a K of 1 or more, such as 3:close, not " +
             io::quote(rule));
    }
    chosen.k_for[rule.substr(colon + 1)] = *k;
  }
  return chosen;
}

tracefold::reduction reduction_of(const std::string& name) {
  using enum tracefold::reduction;
  return name == "none" ? none : name == "past" ? past : both;
}

}  // namespace

answer infer(const options& given) {
  const io::named_horizons horizons = horizons_of(given);
  vet_outputs(given);
  stopwatch clock;
  const auto [table, summary] =
      io::read_tail_table(given.inputs, horizons.policy(),
                          {.threads = given.threads, .control = show_progress()})
          .value();
  tell(summary);
  const double read_seconds = clock.lap();
  for (const auto& [name, k] : horizons.k_for) {
    if (const auto known = io::require_event(name, table.events()); !known) {
      refuse("--k-for: " + known.error().cause);
    }
  }
  const auto inferred = table.model();
  const double infer_seconds = clock.lap();
  auto reduced = tracefold::reduce(inferred, {reduction_of(given.reduce), show_progress()});
  const double reduce_seconds = clock.lap();
  const io::saved_model model{std::move(reduced.model), "ktails", horizons,
                              io::merged_states(reduced.blocks)};
  save_outputs(given, model);
  const auto& automaton = model.automaton;
  if (given.json) {
    print(nlohmann::ordered_json{
              {"states", automaton.state_count()},
              {"transitions", automaton.transition_count()},
              {"initial", automaton.initial_count()},
              {"accepting", automaton.accepting_count()},
              {"traces", summary.traces},
              {"events", summary.events},
              {"format", fmt::to_string(fmt::join(summary.formats, "+"))},
              {"method", model.method},
              {"seconds",
               {{"read", read_seconds}, {"infer", infer_seconds}, {"reduce", reduce_seconds}}}}
              .dump() +
          '\n');
  } else {
    print(fmt::format("{}: {}, {}, {} initial, {} accepting\n", model.method,
                      counted(automaton.state_count(), "state"),
                      counted(automaton.transition_count(), "transition"),
                      automaton.initial_count(), automaton.accepting_count()));
  }
  return answer::yes;
}

}  // namespace cli
