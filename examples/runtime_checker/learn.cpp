// The first program: records the calls of some test runs, learns from them, and writes a checker.
#include <fstream>
#include <string>
#include <vector>

#include <tracefold/automata/prefix_closure.hpp>
#include <tracefold/io/cpp_header.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "connection.hpp"

namespace {

struct recorder {
  std::vector<std::string>& calls;
  void operator()(const char* call) const { calls.emplace_back(call); }
};

/// A test that uses a connection properly.
std::vector<std::string> test_run(int queries) {
  std::vector<std::string> calls;
  connection<recorder> link({calls});
  link.open();
  link.log_in();
  for (int i = 0; i < queries; ++i) {
    link.query();
  }
  link.close();
  return calls;
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const auto log = tracefold::make_log(std::vector{test_run(0), test_run(1), test_run(3)});
  const auto model = tracefold::prefix_closure(tracefold::k_tails(log, 1));
  std::ofstream header(arguments[1]);
  header << tracefold::io::write_cpp_header(model, "connection_rules").value();
  return header.flush() ? 0 : 1;
}
