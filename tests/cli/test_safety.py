"""No command loses a log, an update or an answer."""

import gzip
import os
import subprocess

from harness import TOOL, ToolTest

LOG = "open read close\nopen close\n"


class Logs(ToolTest):
    def test_no_output_replaces_a_log(self):
        self.write("runs", LOG)
        self.write("train", "+ a\n- b\n")
        for name, arguments in [
            ("r.json", ["tune", "runs", "--reject", "r.json", "-o", "r.json"]),
            ("v.json", ["infer", "train", "--ensemble", "boost", "--validation", "v.json",
                        "-o", "v.json"]),
            ("a.json", ["infer", "-o", "a.json", "runs"]),
            ("a.txt", ["infer", "-o", "a.txt", "runs"]),
            ("p.svg", ["tune", "runs", "--max-size", 99, "--plot", "p.svg"]),
            ("m.syms", ["infer", "runs", "-o", "m.att"]),
            ("t.tails", ["table", "runs", "-o", "t.tails"]),
        ]:
            with self.subTest(name):
                self.write(name, LOG)
                self.refuses(arguments, name)
                self.assertEqual(self.read(name), LOG)

    def test_standard_input_is_an_input(self):
        with open(self.folder / self.write("in.json", "a b\n")) as log:
            done = subprocess.run([TOOL, "infer", "-", "-o", "in.json"], stdin=log, cwd=self.folder,
                                  capture_output=True)
        self.assertEqual((done.returncode, self.read("in.json")), (2, "a b\n"))

    def test_every_output_may_replace_an_earlier_one(self):
        outputs = [f"-om.{kind}" for kind in "json dot aut mata att mmd svg png pdf".split()]
        for _ in range(2):
            self.tool("infer", self.write("runs", LOG), *outputs)
        self.tool("convert", "m.json", "--reduce", "best", "-o", "m.json")

    def test_the_same_file_twice(self):
        self.refuses(["infer", self.write("runs", LOG), "./runs"], "twice")
        self.tool("table", "runs", "-o", "t.tails")
        self.refuses(["infer", "t.tails", "t.tails"], "twice")


class Updates(ToolTest):
    def test_two_updates_of_a_table_both_count(self):
        self.tool("table", self.write("runs", LOG), "-o", "all.tails")
        os.mkfifo(self.folder / "slow")
        with subprocess.Popen([TOOL, "table", "all.tails", "slow", "-o", "all.tails"],
                              cwd=self.folder, stderr=subprocess.DEVNULL) as first:
            with open(self.folder / "slow", "w") as pipe:
                self.tool("table", "all.tails", "runs", "-o", "all.tails")
                pipe.write("a b\n")
        self.assertEqual(first.returncode, 0)
        runs = [subprocess.Popen([TOOL, "table", "all.tails", "runs", "-o", "all.tails"],
                                 cwd=self.folder, stderr=subprocess.DEVNULL) for _ in range(8)]
        self.assertEqual([run.wait() for run in runs], [0] * 8)
        self.assertEqual(self.report("infer", "all.tails")["traces"], 2 + 2 + 1 + 8 * 2)


class Pictures(ToolTest):
    def test_a_picture_that_fails_costs_neither_the_model_nor_the_answer(self):
        self.write("log", "a b\n")
        done = self.tool("infer", "log", "-o", "m.svg", "-o", "m.json", status=2, env={"PATH": ""})
        self.assertIn("transitions", done.stdout)
        self.tool("check", "m.json", "log")
        done = self.tool("diff", "log", self.write("other", LOG), "-o", "d.svg", status=2,
                         env={"PATH": ""})
        self.assertIn("Only in the model of other:", done.stdout)


class WrongKinds(ToolTest):
    def test_each_file_is_taken_for_what_it_is(self):
        self.tool("infer", self.write("runs", LOG), "-o", "m.json", "-o", "m.att")
        self.tool("table", "runs", "-o", "t.tails")
        self.refuses(["infer", "m.json"], "holds a model")
        self.refuses(["check", "t.tails", "runs"], "tail table")
        self.refuses(["check", "m.json", "t.tails"], "tail table")
        self.refuses(["check", "runs", "runs"], "not a model")
        self.tool("check", self.write("m.json.gz", gzip.compress(self.read("m.json").encode())),
                  "runs")
        for other in (self.write("m.txt", self.read("m.att")), "t.tails", "m.json.gz"):
            self.tool("diff", "m.json", other)
