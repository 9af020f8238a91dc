// Infers a model from good runs, makes it smaller, and looks inside it.
#include <iostream>
#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

int main() {
  const std::vector<std::vector<std::string>> runs = {
      {"open", "read", "read", "close"}, {"open", "write", "flush", "close"}, {"open", "close"}};

  const auto log = tracefold::make_log(runs);
  const auto plain = tracefold::k_tails(log, 1);
  const auto ks = tracefold::horizons<std::string>(1).with(3, {"close"});
  const auto model = tracefold::mk_tails(log, ks);

  const auto reduced = tracefold::reduce(model);
  const tracefold::nfa<std::string>& small = reduced.model;
  std::cout << model.state_count() << " states became " << small.state_count() << '\n';
  std::cout << "The groups of old states are " << *reduced.blocks << '\n';

  for (const auto [source, event, target, count] : small.transitions()) {
    std::cout << source << " -> " << target << " on " << event << ", " << count << " times\n";
  }

  const auto differences = tracefold::diff(plain, small);
  if (!differences) {
    std::cerr << differences.error() << '\n';
    return 2;
  }
  const std::vector<std::string>& shortest = differences->only_in_first.at(0);
  return plain.accepts(shortest) && !small.accepts(shortest) ? 0 : 1;
}
