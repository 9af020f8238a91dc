#include "console.hpp"
#include "files.hpp"
#include "model_report.hpp"

namespace cli {

answer convert(const options& given) {
  vet_outputs(given);
  stopwatch clock;
  tracefold::io::saved_model model = load_model(given, given.model);
  const double reading = clock.lap();
  reduce_model(model, given);
  json description = describe(model);
  description["seconds"] = {{"read", reading}, {"reduce", clock.lap()}};
  save_files(output_contents(given, model));
  print_description(description, given);
  return answer::yes;
}

}  // namespace cli
