// Reads a log as the tool does, and acts on an error by its code.
#include <iostream>
#include <string>

#include <tracefold/io/read.hpp>
#include <tracefold/tails/mk_tails.hpp>

int main() {
  namespace io = tracefold::io;
  const std::string text = "user,action\nann,login\nbob,login\nann,logout\nbob,logout\n";

  io::log_files files({.case_column = "user", .event_columns = {"action"}});
  const auto added = files.add(io::open_text(text));  // Or files.add("runs.csv.gz").
  const auto stored = added ? files.store() : added.error();
  if (!stored) {
    const bool needs_option = stored.error().code == tracefold::errc::ambiguous_input;
    std::cerr << stored.error().message() << '\n';
    return needs_option ? 3 : 2;
  }
  const auto model = tracefold::k_tails(stored->traces.log(), 1);

  return model.accepts({"login", "logout"}) ? 0 : 1;
}
