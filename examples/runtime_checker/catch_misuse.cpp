// The second program: checks its own calls against the generated header, without tracefold.
#include <iostream>
#include <stdexcept>
#include <string>

#include "connection.hpp"
#include "connection_rules.hpp"

namespace rules = connection_rules;

struct checker {
  rules::state at = rules::start;

  void operator()(const char* call) {
    at = rules::next(at, call);
    if (rules::is_dead(at)) {
      throw std::logic_error(std::string(call) + " is not allowed here");
    }
  }
};

static_assert(rules::is_dead(rules::next(rules::start, rules::event::close)));

int main() {
  connection<checker> link({});
  link.open();
  try {
    link.query();  // It has not logged in.
  } catch (const std::logic_error& misuse) {
    std::cout << "Caught: " << misuse.what() << '\n';
    return 0;
  }
  return 1;
}
