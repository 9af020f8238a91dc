#include "common/model_report.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include <tracefold/automata/prefix_closure.hpp>
#include <tracefold/io/text.hpp>

#include "common/console.hpp"

namespace tool {

tracefold::io::named_horizons horizons_of(const options& given) {
  tracefold::io::named_horizons chosen{given.k.value_or(2)};
  for (const std::string& rule : given.k_for) {
    const std::size_t colon = rule.find(':');
    std::size_t k = 0;
    const char* end = rule.data() + std::min(colon, rule.size());
    if (colon == std::string::npos || std::from_chars(rule.data(), end, k).ptr != end || k == 0) {
      refuse("--k-for takes K:EVENT with a K of 1 or more, such as 3:close, not " +
             tracefold::io::quote(rule));
    }
    chosen.k_for[rule.substr(colon + 1)] = k;
  }
  return chosen;
}

void reduce_model(tracefold::io::saved_model& model, const options& given) {
  const auto level = named<tracefold::reduction>(reduction_names, given.reduce);
  if (level && level != tracefold::reduction::none) {
    model.reduce({*level, show_progress()});
  }
}

tracefold::io::saved_model reduced_tails(const tracefold::tail_model<std::string>& model,
                                         const tracefold::io::named_horizons& horizons,
                                         const options& given) {
  const auto level = named<tracefold::reduction>(reduction_names, given.reduce);
  tracefold::io::saved_model saved{tracefold::nfa<std::string>(), "ktails", horizons};
  const tracefold::reduce_options reducing{level.value_or(tracefold::reduction::both),
                                           show_progress()};
  given.prefix_closed ? saved.hold_reduced(tracefold::prefix_closure(model), reducing)
                      : saved.hold_reduced(model, reducing);
  return saved;
}

json describe(const tracefold::io::saved_model& model) {
  using automaton = tracefold::nfa<std::string>;
  const auto total = [&](std::size_t (automaton::*count)() const) {
    std::size_t sum = 0;
    for (const automaton& member : model.automata.members()) {
      sum += (member.*count)();
    }
    return sum;
  };
  json description{{"states", total(&automaton::state_count)},
                   {"transitions", total(&automaton::transition_count)},
                   {"initial", total(&automaton::initial_count)},
                   {"accepting", total(&automaton::accepting_count)}};
  if (model.automata.members().size() > 1) {
    description["members"] = model.automata.members().size();
    description["best_member"] = model.automata.rule().best;
  }
  return description;
}

json describe(const tracefold::io::saved_model& model, const tracefold::io::read_summary& summary) {
  json description = describe(model);
  description.update({{"traces", summary.traces},
                      {"events", summary.events},
                      {"format", fmt::to_string(fmt::join(summary.formats, "+"))},
                      {"method", model.method}});
  return description;
}

void print_description(const json& description, const options& given) {
  if (given.json) {
    print(description.dump() + '\n');
    return;
  }
  const auto number = [&](const char* key) { return description[key].get<std::uint64_t>(); };
  print(fmt::format("{}: {}, {}, {} initial, {} accepting", description.value("method", "model"),
                    counted(number("states"), "state"),
                    counted(number("transitions"), "transition"), number("initial"),
                    number("accepting")));
  print(description.contains("members")
            ? fmt::format(", over {} members; the best is --member {}\n", number("members"),
                          number("best_member"))
            : "\n");
}

}  // namespace tool
