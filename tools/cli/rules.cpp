#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <tracefold/io/wording.hpp>
#include <tracefold/stats/mine_rules.hpp>
#include <tracefold/stats/obeying.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"
#include "outputs.hpp"

namespace tool {
namespace {

namespace io = tracefold::io;
using named_rule = tracefold::rule<std::string>;

json rule_json(const named_rule& one, std::size_t number) {
  json described{{"number", number},
                 {"kind", io::name_of(one.kind)},
                 {"events", one.events},
                 {"support", one.support},
                 {"text", io::sentence_of(one)}};
  if (one.kind == tracefold::rule_kind::equation) {
    described.update({{"factors", one.factors}, {"constant", one.constant}});
  }
  return described;
}

/// Writes `model`, less the traces that break a picked rule.
void write_obeying(const options& given, io::saved_model model,
                   const std::vector<named_rule>& all) {
  std::vector<named_rule> picked;
  for (const std::size_t number : given.picked_rules) {
    if (number > all.size() || all[number - 1].kind == tracefold::rule_kind::equation) {
      refuse(fmt::format("--pick: {} is not the number of a rule of order", number));
    }
    picked.push_back(all[number - 1]);
  }
  model.automata =
      tracefold::obeying(single_automaton(model), picked, {.control = show_progress()}).value();
  model.tail_horizons.reset();
  model.merged_states.clear();
  model.profile.reset();
  write_outputs(given, model).raise();
}

}  // namespace

answer rules(const options& given) {
  if (given.model.empty() != given.picked_rules.empty() ||
      given.model.empty() != given.outputs.empty()) {
    refuse("to restrict a model to rules, give all of --model, --pick and -o");
  }
  vet_outputs(given);
  const auto model =
      given.model.empty() ? std::nullopt : std::optional(load_model(given, given.model));
  const auto log = read_positives(model ? reading_like(given, *model) : given).traces;
  for (const std::string& name : given.around) {
    require_event("--around", name, log.events());
  }
  const std::vector<named_rule> all = tracefold::mine_rules(log);
  if (model) {
    write_obeying(given, *model, all);
  }
  json listed = json::array();
  std::string text;
  for (std::size_t number = 1; number <= all.size(); ++number) {
    const named_rule& one = all[number - 1];
    const bool is_around = given.around.empty() ||
                           std::ranges::find_first_of(one.events, given.around) != one.events.end();
    if (is_around && (!model || std::ranges::count(given.picked_rules, number) != 0)) {
      listed.push_back(rule_json(one, number));
      text += fmt::format("{}. {}, in {}.\n", number, io::sentence_of(one),
                          counted(one.support, "trace"));
    }
  }
  print(given.json       ? json{{"rules", listed}}.dump() + '\n'
        : listed.empty() ? "No rule holds beyond chance.\n"
                         : text);
  return answer::yes;
}

}  // namespace tool
