"""Each limit of docs/formats.md refuses within a cap on memory and on processor time."""

import gzip
import json
import os
import random
import resource
import subprocess

from harness import TOOL, ToolTest

MEBIBYTE = 1 << 20


def caps(mebibytes=1024):
    def apply():
        resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MEBIBYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    return apply


def aut(steps, accepting, states):
    rows = [*steps, *((state, "__accept__", state) for state in accepting)]
    return f"des (0, {len(rows)}, {states})\n" + "".join("(%d, %s, %d)\n" % row for row in rows)


def nth_from_end(n):
    """Its smallest DFA has 2^n states."""
    steps = [(0, "a", 0), (0, "b", 0), (0, "a", 1)]
    return aut(steps + [(i, event, i + 1) for i in range(1, n) for event in "ab"], [n], n + 1)


class Limits(ToolTest):
    def capped(self, arguments, *parts, **options):
        self.refuses([*arguments, "--threads", 1], *parts, preexec_fn=caps(), **options)

    def sparse(self, name, start, size):
        os.truncate(self.folder / self.write(name, start), size)
        return name

    def endless(self, start, arguments, *parts):
        """The input never ends, so only a refusal ends the run."""
        with subprocess.Popen([TOOL, "infer", "-", *arguments], stdin=subprocess.PIPE, bufsize=0,
                              stderr=subprocess.PIPE, preexec_fn=caps()) as running:
            with self.assertRaises(BrokenPipeError):
                running.stdin.write(start.encode())
                while True:
                    running.stdin.write(b"x" * MEBIBYTE)
            message = running.stderr.read().decode()
        self.assertEqual(running.returncode, 2, message)
        for part in parts:
            self.assertIn(part, message)

    def test_a_name(self):
        self.endless("a b\n", [], "input:2:", "limit of 1048576 bytes")
        self.endless("+ a\n- b\n+ ", [], "input:3:", "limit of 1048576 bytes")

    def test_a_field(self):
        long = "x" * (MEBIBYTE + 1)
        for text in [f"case,event\n1,{long}\n", f'case,event\n1,"a\n{long}\n',
                     f'{{"case": 1, "event": "a"}}\n{{"case": 1, "event": "{long}"}}\n',
                     f'{{"case": 1, "event": "a"}}\n{{"case": "{long}", "event": "a"}}\n']:
            self.capped(["infer", self.write("log", text)], "log:2:", "limit of 1048576 bytes")

    def test_an_xml_element(self):
        self.endless('<log>\n<trace a="', [], "input:2:", "limit of 8388608 bytes")

    def test_a_line(self):
        self.endless("case,event\n1,", [], "input:2:", "limit of 268435456 bytes")

    def test_nesting(self):
        self.capped(["infer", self.write("log", "<log>" + "<a>" * 10**6)], "limit of 256")
        self.capped(["infer", self.write("log", '{"case": ' + "[" * 10**6)], "limit of 256")
        self.capped(["convert", self.write("m.json", '{"k": ' + "[" * 10**6)], "limit of 256")

    def test_a_gzip_bomb(self):
        members = gzip.compress(b"a b\n" + b" " * 16 * MEBIBYTE) * 64
        self.capped(["infer", self.sparse("log", members, 1024 * MEBIBYTE)], f"limit of {2**38}")

    def test_a_model_file(self):
        for name, start in [("m.json", "{"), ("m.dot", "digraph {"), ("m.aut", "des (0, 0, 1)\n")]:
            self.capped(["convert", self.sparse(name, start, 2049 * MEBIBYTE)], f"limit of {2**31}")

    def test_the_states_of_a_model_file(self):
        self.capped(["convert", self.write("m.aut", "des (0, 0, 50000001)\n")], "50000000")
        model = {"format": "tracefold-model", "version": 1, "events": [],
                 "members": [{"states": 50_000_001}]}
        self.capped(["convert", self.write("m.json", json.dumps(model))], "state count")

    def test_a_subset_construction(self):
        files = self.write("a.aut", nth_from_end(40)), self.write("b.aut", nth_from_end(41))
        self.capped(["diff", *files, "-o", "d.dot"], "limit of", "states")

    def test_an_ensemble_as_one_automaton(self):
        members = [{"states": size, "initial": [[0, 0]], "accepting": [[0, 0]],
                    "transitions": [[i, 0, (i + 1) % size, 0] for i in range(size)]}
                   for size in (101, 103, 107)]
        model = {"format": "tracefold-model", "version": 1, "events": ["a"], "members": members,
                 "vote": {"weights": [1, 1, 1], "quorum": 0.2, "best": 0}}
        self.capped(["convert", self.write("m.json", json.dumps(model)), "-o", "m.dot"],
                    "limit of 100000 states", "--member")

    def test_a_picture(self):
        chain = aut([(i, "a", i + 1) for i in range(50_000)], [50_000], 50_001)
        self.tool("convert", self.write("m.aut", chain), "-o", "m.svg")
        self.assertLessEqual(self.read("m.svg").count('class="edge"'), 60)
        self.refuses(["convert", "m.aut", "--arrows", 301, "-o", "m.svg"], "300")

    def test_a_walk(self):
        steps = [step for i in range(60) for step in [(i, "on", i + 1), (i, "back", 0)]]
        self.capped(["sample", self.write("m.aut", aut(steps, [60], 61))], "limit of 20000000")

    def test_too_little_memory(self):
        self.write("m.json", "precious")
        self.refuses(["convert", self.write("m.aut", "des (0, 0, 40000000)\n"), "-o", "m.json"],
                     "out of memory", preexec_fn=caps(200))
        self.assertEqual(self.read("m.json"), "precious")

    def test_long_traces_that_end_wrongly_from_every_state(self):
        for seed in (2, 3):
            dice = random.Random(seed)
            self.write("log", "".join(
                f"{sign} {' '.join(dice.choices('abcdefghijklmnopqrst', k=10**6))}\n"
                for sign in "+-"))
            found = self.report("infer", "log", "--method", "edsm", "--threads", 1, "-o", "m.json",
                                preexec_fn=caps(), timeout=120)
            self.assertLess(found["states"], 100)
            self.assertEqual(self.report("score", "m.json", "log")["accuracy"], 1)

    def test_a_large_alphabet_fits(self):
        self.write("log", "".join(f"{'+-'[i % 2]} e{i} e{i * 7 % 100000} end{i % 2}\n"
                                  for i in range(100000)))
        for method in ("ktails", "edsm", "alergia"):
            self.tool("infer", "log", "--method", method, "--threads", 1, "-o", "m.json",
                      preexec_fn=caps(400))
            self.assertEqual(self.report("score", "m.json", "log")["accuracy"], 1)
