// Prints, as JSON, the timings and sizes behind the paper's Tables II to IV and Figures 7 and 8
// for the log on standard input, which has an array of names a line.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <tracefold/automata/quotient.hpp>
#include <tracefold/reduce/invariant.hpp>
#include <tracefold/reduce/past_equivalence.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "kanellakis_smolka.hpp"

namespace {

/// The best of a few runs.
template <class Run>
double milliseconds(Run run) {
  double best = 1e9;
  for (int i = 0; i < 5 && (i == 0 || best < 50); ++i) {
    const auto start = std::chrono::steady_clock::now();
    [[maybe_unused]] const volatile std::size_t kept = run();
    best = std::min(
        best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                  .count());
  }
  return best;
}

}  // namespace

int main() {
  tracefold::trace_log<std::string> log;
  for (std::string line; std::getline(std::cin, line);) {
    log.add(nlohmann::json::parse(line).get<std::vector<std::string>>());
  }
  nlohmann::json out{{"k_tails", milliseconds([&] { return tracefold::k_tails(log, 2).size(); })}};
  for (const std::size_t k : {3U, 4U, 5U}) {
    const auto policy = tracefold::horizons<std::string>(2).with_if(
        k, [&](const std::string& name) { return *log.events().find(name) % 10 == 5; });
    out["mk_tails"].push_back(
        milliseconds([&] { return tracefold::mk_tails(log, policy).size(); }));
  }
  for (const std::size_t k : {2U, 4U, 6U, 8U, 10U}) {
    const auto model = tracefold::k_tails(log, k);
    const auto reduced = tracefold::quotient(model, tracefold::past_equivalence(model));
    bench::splitting_result baseline{};
    out["reduction"].push_back(
        {{"past", milliseconds([&] { return tracefold::past_equivalence(model).block_count(); })},
         {"refinement",
          milliseconds([&] { return tracefold::left_invariant(model).block_count(); })},
         {"baseline", milliseconds([&] {
            return (baseline = bench::kanellakis_smolka(model.structure())).blocks;
          })},
         {"rounds", baseline.rounds},
         {"size", model.size()},
         {"reduced", reduced.size()}});
    if (baseline.blocks != reduced.state_count()) {
      std::cerr << "the baseline disagrees with Algorithm 3\n";
      return 1;
    }
  }
  std::cout << out << '\n';
}
