// Learns from interleaved sessions as their events arrive, and then watches a new one.
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

struct message {
  int session;
  std::string name;
};

int main() {
  const std::vector<message> stream = {{1, "login"},  {2, "login"},  {1, "query"},
                                       {2, "logout"}, {1, "logout"}, {3, "login"}};

  tracefold::tail_table<std::string> table{tracefold::horizons<std::string>(1)};
  std::map<int, tracefold::open_trace> sessions;
  for (const message& one : stream) {
    table.push(sessions[one.session], one.name);
    if (one.name == "logout") {
      table.close(sessions[one.session]);
      sessions.erase(one.session);
    }
  }
  const auto model = table.model();  // Session 3 is still open, so it is not in the model.

  tracefold::monitor watcher(model);
  for (const message& one : std::vector<message>{{4, "login"}, {4, "login"}}) {
    if (!watcher.push(one, &message::name)) {
      std::cout << watcher.current() << "; expected " << watcher.expected()[0] << '\n';
      break;
    }
  }
  const tracefold::verdict at_end = watcher.current();
  watcher.reset();

  const auto compiled = tracefold::compile(model).value();
  tracefold::keyed_monitor<int, std::string> all(compiled);
  for (const message& one : stream) {
    if (!all.push(one.session, one.name)) {
      std::cout << "session " << one.session << " is " << all.current(one.session) << '\n';
    }
  }
  const tracefold::verdict of_third = all.close(3);

  tracefold::cursor at;  // At the start.
  at = compiled.next(at, "login");
  const bool may_end = compiled.verdict_at(at) == tracefold::rejection::none;

  return !may_end && !of_third.accepted() && model.trace_count() == 2 &&
                 at_end.reason == tracefold::rejection::unexpected_event
             ? 0
             : 1;
}
