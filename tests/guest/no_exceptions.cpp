// Built with -fno-exceptions -fno-rtti, and linked with a second unit that includes everything too.
#include <cstdlib>
#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

void boost::throw_exception(const std::exception& /*problem*/) { std::abort(); }
void boost::throw_exception(const std::exception& /*problem*/,
                            const boost::source_location& /*where*/) {
  std::abort();
}

tracefold::nfa<char> model_from_second_unit(const std::vector<std::string>& runs);

int main() {
  const std::vector<std::string> runs = {"abc", "abbd"};
  const auto model = tracefold::k_tails(tracefold::make_log(runs), 2, {.threads = 2});
  const auto small = tracefold::reduce(model_from_second_unit(runs)).model;
  const bool same = tracefold::equivalent(model, tracefold::minimize(small).value()).value();
  return same && tracefold::monitor(small).check(runs[0]).accepted() ? 0 : 1;
}
