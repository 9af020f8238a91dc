#include <tracefold/automata/minimize.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"
#include "outputs.hpp"

namespace tool {

answer convert(const options& given) {
  vet_outputs(given);
  stopwatch clock;
  tracefold::io::saved_model model = load_model(given, given.model);
  const double reading = clock.lap();
  if (given.determinize) {
    if (!given.reduce.empty()) {
      refuse("--reduce does not apply with --determinize, whose result is already the smallest");
    }
    model.automata = tracefold::nfa<std::string>(
        tracefold::minimize(single_automaton(model), {.control = show_progress()}).value());
    model.merged_states.clear();
  }
  reduce_model(model, given);
  json description = describe(model);
  description["seconds"] = {{"read", reading}, {"reduce", clock.lap()}};
  const output_failure failure = write_outputs(given, model);
  print_description(description, given);
  failure.raise();
  return answer::yes;
}

}  // namespace tool
