#include "inferring.hpp"

#include <string>
#include <utility>

#include <fmt/format.h>

#include <tracefold/infer/infer_model.hpp>
#include <tracefold/infer/predictive.hpp>
#include <tracefold/io/wording.hpp>

#include "console.hpp"

namespace tool {
namespace {

tracefold::infer_options infer_options_of(const options& given) {
  return {given.seed, given.threads, show_progress(),
          named<tracefold::reduction>(reduction_names, given.reduce)
              .value_or(tracefold::reduction::both)};
}

std::string reason_for(const tracefold::model_choice<std::string>& choice) {
  if (choice.reason == tracefold::choice_reason::few_traces) {
    return "the log has too few traces to compare models, and this one rejects fewest new ones";
  }
  if (choice.candidates == 1) {
    return "every other model would be too large";
  }
  const std::string rejected =
      choice.figures.rejected == 0 ? "none" : tracefold::io::percent_text(choice.figures.rejected);
  return choice.reason == tracefold::choice_reason::best_for_size
             ? fmt::format(
                   "of {}, it predicts unseen traces best for its size, and rejects {} of them",
                   counted(choice.candidates, "model"), rejected)
             : fmt::format("of {}, it rejects about the fewest unseen traces, {}",
                           counted(choice.candidates, "model"), rejected);
}

}  // namespace

default_model infer_default(const tracefold::log_digest<std::string>& digest,
                            const options& given) {
  auto [model, choice, profile] = tracefold::infer_model(digest, infer_options_of(given)).value();
  default_model made{
      {.automata = std::move(model),
       .method = choice.settings.merges ? "bayes" : "ktails",
       .profile = std::move(profile)},
      given.seed == 1 ? "--method bayes" : fmt::format("--method bayes --seed {}", given.seed),
      ""};
  if (!choice.settings.merges) {
    tracefold::io::named_horizons horizons{choice.settings.k};
    for (const std::string& name : choice.settings.raised) {
      horizons.k_for[name] = horizons.k + 1;
    }
    made.saved.tail_horizons = horizons;
    made.options = tracefold::io::horizon_options(horizons);
  }
  made.reason = fmt::format("Chose {}: {}.", made.options, reason_for(choice));
  return made;
}

tracefold::io::saved_model infer_predictive(const tracefold::variants<std::string>& traces,
                                            const options& given) {
  return {tracefold::learn_predictive(traces, infer_options_of(given)).value(), "predictive"};
}

tracefold::log_ranking<std::string> rank_itself(const tracefold::timed_log<std::string>& log,
                                                const options& given) {
  return tracefold::rank_log(log, infer_options_of(given)).value();
}

}  // namespace tool
