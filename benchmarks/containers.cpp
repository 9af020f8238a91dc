// Times the jobs that rest on the library's own containers, and prints "JOB SECONDS" for each.
// scripts/containers.py builds it once for each stand-in in on_boost/.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <string>

#include <tracefold/automata/minimize.hpp>
#include <tracefold/io/csv.hpp>
#include <tracefold/io/parallel_lines.hpp>
#include <tracefold/reduce/past_equivalence.hpp>

#include "workloads.hpp"

namespace {

template <class Job>
void time_job(const char* name, Job job) {
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int run = 0; run < 9; ++run) {
    const auto start = std::chrono::steady_clock::now();
    job();
    best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - start);
  }
  std::cout << name << ' ' << best.count() << '\n';
}

void read_rows(const std::string& text) {
  namespace io = tracefold::io;
  io::collector out([](const io::trace_batch& /*batch*/) { return tracefold::result<>(); });
  const io::read_options options;
  io::case_table cases(out, options);
  io::source input = io::open_text(text);
  io::read_csv(input, cases).value();
  cases.finish().value();
}

}  // namespace

int main(int /*count*/, char** arguments) {
  time_job("lines", [&] {
    tracefold::io::read_lines_table(arguments[1], tracefold::horizons<std::string>(2)).value();
  });
  std::string rows = "case,event,timestamp\n";
  for (std::size_t row = 0; row < 2'000'000; ++row) {
    rows += std::to_string(row / 20 + row * 7919 % 1000) + ",step" + std::to_string(row % 13) +
            ',' + std::to_string(row) + '\n';
  }
  time_job("csv", [&] { read_rows(rows); });
  const auto model = bench::tails_model(1'000'000, 6);
  time_job("past_equivalence", [&] { (void)tracefold::past_equivalence(model); });
  const auto smaller = bench::tails_model(100'000, 8);
  time_job("minimize", [&] { tracefold::minimize(smaller).value(); });
  const auto log = bench::walk_log(2'000'000, 50, 3);
  time_job("k_tails", [&] { (void)tracefold::k_tails(log, 16); });
}
