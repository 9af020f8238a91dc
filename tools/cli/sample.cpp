#include <unistd.h>

#include <tracefold/analysis/cover.hpp>
#include <tracefold/analysis/through.hpp>
#include <tracefold/analysis/walks.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"

namespace tool {
namespace {

using named_trace = std::vector<std::string>;

/// Calls `take` with each trace that was asked for. Each call gives the same ones.
void for_each_sampled(const options& given, const tracefold::nfa<std::string>& model,
                      const std::function<void(const named_trace&)>& take) {
  if (given.cover) {
    std::ranges::for_each(tracefold::covering_traces(model, show_progress()).value(), take);
    return;
  }
  tracefold::walker walks(model, {given.by_frequency ? tracefold::walk_kind::by_frequency
                                                     : tracefold::walk_kind::uniform,
                                  given.seed});
  for (std::size_t i = 0; i < given.count.value_or(10); ++i) {
    take(walks.next().value());
  }
}

/// Refuses before anything is printed if a line could not hold some trace.
void vet_lines(const options& given, const tracefold::nfa<std::string>& model) {
  const auto is_lost = [on_terminal = isatty(STDOUT_FILENO) != 0](const std::string& name) {
    return !tracefold::io::is_one_word(name) ||
           (on_terminal && tracefold::io::printable(name) != name);
  };
  if (!model.accepts({}) && std::ranges::none_of(model.events(), is_lost)) {
    return;
  }
  for_each_sampled(given, model, [&](const named_trace& trace) {
    if (const auto name = std::ranges::find_if(trace, is_lost);
        name != trace.end() || trace.empty()) {
      refuse("a line cannot hold " +
             (trace.empty() ? "the empty trace" : "the event " + tracefold::io::quote(*name)) +
             "; use --json");
    }
  });
}

}  // namespace

answer sample(const options& given) {
  if (given.cover && (given.count || given.by_frequency)) {
    refuse("-n and --by-frequency do not apply to --cover");
  }
  auto model = single_automaton(load_model(given, given.model));
  for (const std::string& name : given.around) {
    require_event("--through", name, model.events());
  }
  if (!given.around.empty()) {
    model = tracefold::through(model, given.around);
  }
  if (!given.json) {
    vet_lines(given, model);
  }
  for_each_sampled(given, model, [&](const named_trace& trace) {
    print((given.json ? json(trace).dump() : fmt::to_string(fmt::join(trace, " "))) + '\n');
  });
  return answer::yes;
}

}  // namespace tool
