"""Times a step of a generated checker, and of a cursor, against a table that is written by hand."""

import subprocess
import tempfile
from pathlib import Path

from timing import ROOT, TOOL, generate, table

PROGRAM = r"""
#include <chrono>
#include <iostream>
#include <tracefold/io/json.hpp>
#include <tracefold/tracefold.hpp>
#include "m.hpp"
using std::chrono::steady_clock;
template <class State, class Step>
void time(const std::vector<unsigned>& events, State start, Step step) {
  std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
  for (int run = 0; run < 15; ++run) {
    const auto before = steady_clock::now();
    State at = start;
    for (const unsigned event : events) at = step(at, event);
    asm volatile("" : : "g"(&at) : "memory");
    best = std::min<decltype(best)>(best, steady_clock::now() - before);
  }
  std::cout << best.count() / events.size() << ' ';
}
int main() {
  auto input = tracefold::io::open_file("m.json").value();
  const auto saved = tracefold::io::read_json(input).value().automata.best_member();
  const auto model = tracefold::compile(saved).value();
  static std::remove_const_t<decltype(m::tables::targets)> by_hand;
  std::memcpy(by_hand, m::tables::targets, sizeof by_hand);
  std::vector<unsigned> events;
  tracefold::cursor at;
  for (std::minstd_rand dice; events.size() < 5'000'000;) {
    const unsigned event = dice() % m::event_count;
    if (const auto to = model.next_id(at, event); !to.has_failed() && !model.expected(to).empty()) {
      at = to;
      events.push_back(event);
    }
  }
  time(events, std::size_t{0}, [](std::size_t at, unsigned event) { return by_hand[at][event]; });
  time(events, m::start, [](m::state at, unsigned event) { return next(at, m::event(event)); });
  time(events, model.start(), [&](auto at, unsigned event) { return model.next_id(at, event); });
}
"""


def row(folder: Path, names: int, k: int) -> list[str]:
    log = generate(folder / "log", "log", 1_000_000, names, 4, 1)
    (folder / "main.cpp").write_text("#include <random>" + PROGRAM)
    for command in ([str(TOOL), "infer", str(log), "-k", str(k), "-o", "m.json", "-o", "m.hpp"],
                    ["c++", "-std=c++20", "-O2", f"-I{ROOT}/include", "main.cpp"]):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    hand, header, cursor = map(float, subprocess.check_output(["./a.out"], cwd=folder).split())
    return [str(names), f"{hand:.2f}", f"{header / hand:.2f}", f"{cursor / hand:.2f}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        table(["Events", "By hand, ns", "Generated, over that", "A cursor, over that"],
              (row(Path(scratch), names, 2) for names in (12, 300)))
