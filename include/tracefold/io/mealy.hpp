#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tracefold/ensemble/mealy.hpp>
#include <tracefold/io/mealy_names.hpp>
#include <tracefold/io/saved_model.hpp>
#include <tracefold/io/stored_log.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io {

/// `tracefold::learn_mealy` on the positive traces of a log whose events are named `input/output`.
/// Its errors name files and lines.
inline result<saved_model> learn_mealy(const stored_log& log, const mealy_options& options = {}) {
  trace_log<std::string> positives;
  std::vector<std::size_t> places;
  for (std::size_t trace = 0; trace < log.traces.size(); ++trace) {
    if (log.traces.labels()[trace] != label::positive) {
      continue;
    }
    const auto known = static_cast<event_id>(positives.events().size());
    positives.add(log.traces.log()[trace]);
    places.push_back(trace);
    for (event_id id = known; id < positives.events().size(); ++id) {
      if (const std::string& name = positives.events()[id]; input_in(name) == name) {
        return log.fail(
            trace, detail::fault(errc::invalid_input,
                                 "the event " + quote(name) + " is not of the form input/output",
                                 {"response_column"}));
      }
    }
  }
  const auto model = tracefold::learn_mealy(positives, input_in, options);
  if (!model && model.error().code == errc::contradiction) {
    const auto [first, second] = find_output_conflict(positives, input_in).value();
    const auto [earlier, later] =
        std::ranges::mismatch(positives.ids(first), positives.ids(second));
    const std::string& name = positives.events()[*later];
    return log.fail(
        places[second],
        detail::fault(
            errc::contradiction,
            detail::concat("input number ",
                           static_cast<std::size_t>(later - positives.ids(second).begin()) + 1,
                           ", ", quote(input_in(name)), ", has the output ", quote(output_in(name)),
                           " here, but ", quote(output_in(positives.events()[*earlier])),
                           " after the same inputs on ",
                           log.line_of(places[first], places[second]))));
  }
  if (!model) {
    return model.error();
  }
  return saved_model{
      .automata = nfa<std::string>(*model), .method = "mealy", .naming = log.summary.naming};
}

}  // namespace tracefold::io
