// Infers the default model of timed runs, scores a new run, and compares two logs.
#include <iostream>
#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

namespace {

struct call {
  std::string name;
  double seconds;
};

tracefold::timed_log<std::string> day_of_runs(double closing_time) {
  tracefold::timed_log<std::string> log;
  for (int run = 0; run < 100; ++run) {
    const std::vector<call> calls = {
        {"open", 0}, {run % 3 == 0 ? "write" : "read", 1}, {"close", 1 + closing_time + run % 4}};
    log.add(calls, &call::name, &call::seconds);
  }
  return log;
}

}  // namespace

int main() {
  const auto monday = day_of_runs(2);
  const auto [model, choice, profile] = tracefold::infer_model(monday).value();

  const std::vector<std::string> run = {"open", "read"};
  const double log_probability = tracefold::predictor(model).log_probability(run);
  const tracefold::oddness found = tracefold::oddness_scorer(model, profile).score(run);
  const bool is_odd = found.score > profile.normal.threshold();
  std::cout << "log p = " << log_probability << (is_odd ? ", which is odd\n" : "\n");

  const auto changes = tracefold::compare_logs(monday, day_of_runs(20));
  for (const tracefold::finding<std::string>& one : changes) {
    std::cout << *one.event << " goes from " << one.sizes[0] << " to " << one.sizes[1] << '\n';
  }
  return is_odd && changes.size() == 1 && changes[0].kind == tracefold::change::duration ? 0 : 1;
}
