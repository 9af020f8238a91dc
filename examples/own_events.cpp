#include <iostream>
#include <string>
#include <vector>

#include <tracefold/analysis/monitor.hpp>
#include <tracefold/automata/map_events.hpp>
#include <tracefold/io/dot.hpp>
#include <tracefold/tails/mk_tails.hpp>

// An event needs `<`, or else `==` and a `std::hash` or a `hash_value`.
struct call {
  std::string function;
  bool failed = false;

  auto operator<=>(const call&) const = default;
};

int main() {
  const std::vector<std::vector<call>> runs = {{{"open"}, {"read"}, {"read"}, {"close"}},
                                               {{"open", true}, {"report"}}};
  const auto model = tracefold::k_tails(tracefold::make_log(runs), 1);
  const auto name = [](const call& one) { return one.function + (one.failed ? " fails" : ""); };
  std::cout << tracefold::io::write_dot(tracefold::map_events(model, name));

  tracefold::monitor watcher(model);
  const auto verdict = watcher.check(std::vector<call>{{"open", true}, {"read"}});
  std::cerr << "Event " << verdict.position << " should be " << name(watcher.expected()[0]) << '\n';
  return verdict.accepted() ? 1 : 0;
}
