// Goes from a flat stream to a model and back to traces, through lazy views.
#include <iostream>
#include <string>
#include <vector>

#include <range/v3/view/take.hpp>

#include <tracefold/tracefold.hpp>

struct call {
  int thread;
  char name;
};

int main() {
  namespace views = tracefold::views;
  const std::vector<call> calls = {{1, 'a'}, {2, 'a'}, {1, 'b'}, {2, 'c'}, {1, 'b'}, {1, 'c'}};
  const std::vector<std::string> new_runs = {"abc", "ba"};
  std::string seen;

  const auto log = tracefold::make_log(calls | views::grouped_by(&call::thread), &call::name);
  const auto model = tracefold::k_tails(log, 1);
  for (const std::vector<char>& trace : views::accepted_traces(model) | ranges::views::take(3)) {
    seen.append(trace.begin(), trace.end()).append(" ");
  }
  for (const std::string& odd : new_runs | views::rejected_by(model)) {
    seen.append("not ").append(odd);
  }

  std::cout << seen << '\n';
  return seen == "ac abc abbc not ba" ? 0 : 1;
}
