#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

tracefold::nfa<char> model_from_second_unit(const std::vector<std::string>& runs) {
  const auto model = tracefold::k_tails(tracefold::make_log(runs), 2);
  return tracefold::quotient(model, tracefold::past_equivalence(model));
}
