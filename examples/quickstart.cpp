#include <iostream>
#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

int main() {
  std::vector<std::vector<std::string>> runs = {{"lock", "read", "read", "unlock"},
                                                {"lock", "write", "unlock"}};
  auto log = tracefold::make_log(runs);
  auto model = tracefold::mk_tails(log, tracefold::horizons<std::string>{1}.with(2, {"write"}));
  auto small = tracefold::quotient(model, tracefold::past_equivalence(model));
  std::cout << small.state_count() << " states\n";
  return small.accepts({"lock", "read", "unlock"}) && !small.accepts({"lock", "read"}) ? 0 : 1;
}
