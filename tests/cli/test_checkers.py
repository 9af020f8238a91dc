"""Safety models, and the C++ headers that are generated from models."""

import json
import os
import random
import subprocess

from harness import HOSTILE, ToolTest

NAMES = [*HOSTILE.split(), "a b", "a_b", "a-b", "a_b_2", "class", "EOF", "errno", "linux", "__x",
         "*/", "??/", "line\nbreak", "ends\\", ')"', "+", "-", "next", "event", "9"]
PROGRAM = r"""
#include <cerrno>
#include <cstdio>
#include <iostream>
#include <string>
#include "my-checker.hpp"
namespace m = my_checker;
static_assert(!m::is_dead(m::start) || m::event_count == 0);
static_assert(m::is_dead(m::next(m::start, "unknown")));
int main() {
  m::state at = m::start;
  for (std::string name; std::getline(std::cin, name, '\0');) {
    if (name.empty()) {
      std::cout << m::is_accepting(at);
    }
    at = name.empty() ? m::start : m::next(at, name);
  }
}
"""


class Checkers(ToolTest):
    def verdicts(self, traces):
        subprocess.run([os.environ.get("CXX", "c++"), "-std=gnu++17", "-Wall", "-Wextra", "-Werror",
                        "-pedantic", self.write("main.cpp", PROGRAM)], cwd=self.folder, check=True)
        text = "".join(name + "\0" for trace in traces for name in [*trace, ""])
        output = subprocess.check_output([self.folder / "a.out"], input=text, encoding="utf-8")
        return [digit == "1" for digit in output]

    def test_a_header_gives_the_models_verdicts_whatever_the_names(self):
        dice = random.Random(1)
        traces = [dice.choices(NAMES, k=dice.randint(0, 3)) for _ in range(600)]
        self.write("all", "".join(json.dumps(trace) + "\n" for trace in traces))
        self.write("half", "".join(json.dumps(trace) + "\n" for trace in traces[:300]))
        for _ in range(2):
            self.tool("infer", "half", "-k", 1, "-o", "m.json", "-o", "my-checker.hpp")
        wanted = [row["accepted"] for row in self.rows("check", "m.json", "all", status=1)]
        self.assertEqual(self.verdicts(traces), wanted)
        self.assertIn("  a_b,\n", self.read("my-checker.hpp"))

    def test_the_empty_language(self):
        self.tool("convert", self.write("none.mata", "@NFA-explicit\n"), "-o", "my-checker.hpp")
        self.assertEqual(self.verdicts([[], ["a"]]), [False, False])

    def test_a_header_that_was_written_by_hand_stays(self):
        self.write("own.hpp", "#pragma once\nint own();\n")
        self.refuses(["infer", self.write("log", "a\n"), "-o", "own.hpp"], "not generated")

    def test_prefix_closed(self):
        self.write("good", "open read close\n")
        self.write("both", "+ open read close\n- read\n- open read close read\n")
        for log in ("good", "both"):
            self.tool("infer", log, "--prefix-closed", "-o", f"{log}.json")
            rows = self.rows("check", f"{log}.json", "-", stdin="open read\nread close\n", status=1)
            self.assertEqual([row.get("position") for row in rows], [None, 0])
        self.tool("diff", "good.json", "good")
        self.refuses(["infer", self.write("in", "+ a b\n- a\n"), "--prefix-closed"],
                     "in:2:", "line 1")
