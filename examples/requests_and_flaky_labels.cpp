// Learns a Mealy machine from requests and responses, and finds a wrong label among test runs.
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/tracefold.hpp>

namespace {

bool learns_a_protocol() {
  using exchange = std::pair<std::string, int>;  // A request, and the status of its response.
  const std::vector<std::vector<exchange>> sessions = {
      {{"get", 401}, {"login", 200}, {"get", 200}, {"logout", 200}, {"get", 401}},
      {{"login", 200}, {"get", 200}, {"get", 200}}};
  const auto machine = tracefold::learn_mealy(tracefold::make_log(sessions)).value();

  const auto steps = tracefold::respond(machine, std::vector{"login", "logout", "get"}).value();
  for (const auto& [event, is_guess] : steps) {
    std::cout << event.first << " gives " << event.second << (is_guess ? ", a guess\n" : "\n");
  }
  return steps.back().event.second == 401;
}

bool finds_a_wrong_label() {
  // A run of up to 20 toggles is good if it ends with the switch off. The run of 9 has the wrong
  // label.
  tracefold::sample<char> sample;
  for (std::size_t toggles = 0; toggles <= 20; ++toggles) {
    const bool is_good = toggles % 2 == 0 || toggles == 9;
    sample.add(std::string(toggles, 't'),
               is_good ? tracefold::label::positive : tracefold::label::negative);
  }
  const auto learnt = tracefold::learn(sample, {.wrong_labels = 0.05}).value();
  for (const tracefold::suspect& one : learnt.suspects) {
    std::cout << "Run " << one.trace << " disagrees with " << one.opposed_by << " others\n";
  }
  return learnt.suspects.size() == 1 && learnt.suspects[0].trace == 9;
}

}  // namespace

int main() { return learns_a_protocol() && finds_a_wrong_label() ? 0 : 1; }
