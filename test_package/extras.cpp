// Uses every io/ extra, so it links only if each target brings its library.
#include <iostream>

#include <tracefold/io/model_files.hpp>
#include <tracefold/io/read.hpp>

int main() {
  namespace io = tracefold::io;
  io::log_files files;
  files.add(io::open_text("case,event\n1,open\n1,close\n")).value();
  const auto counted = files.count_tails(tracefold::horizons<std::string>(1)).value();
  auto dot = io::open_text(io::write_dot(counted.table.model()));
  std::cout << io::read_model(dot).value().automata.best_member().state_count() << " from CSV\n";
}
