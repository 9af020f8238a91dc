#include <string>
#include <vector>

#include <fmt/format.h>

#include <tracefold/ensemble/mealy.hpp>
#include <tracefold/io/mealy_names.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"

namespace tool {

answer respond(const options& given) {
  namespace io = tracefold::io;
  const auto model = single_automaton(load_model(given, given.model));
  if (!io::is_mealy(model)) {
    refuse(given.model + ": is not a Mealy machine; infer one with --method mealy");
  }
  tracefold::alphabet<std::string> known;
  for (const std::string& name : model.events()) {
    known.intern(io::input_in(name));
  }
  std::vector<std::string> inputs;
  for (const std::string& input : given.inputs) {
    require_event("INPUT", inputs.emplace_back(io::escaped_input(input)), known);
  }
  json report{{"outputs", json::array()}, {"guessed", json::array()}};
  std::string text;
  const auto responses = tracefold::respond(model, inputs, io::input_in).value();
  for (const auto& [name, is_guess] : responses) {
    report["outputs"].push_back(io::output_in(name));
    report["guessed"].push_back(is_guess);
    text += fmt::format("{} -> {}{}\n", io::printable(io::input_in(name)),
                        io::printable(io::output_in(name)), is_guess ? "  (a guess)" : "");
  }
  print(given.json ? report.dump() + '\n' : text);
  return answer::yes;
}

}  // namespace tool
