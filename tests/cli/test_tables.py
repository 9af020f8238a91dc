import os
import random
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, TOOL, ToolTest

MPI = Path(TOOL).with_name("tracefold_mpi")
HORIZONS = ["-k", 1, "--k-for", "3:c"]


class Shards(ToolTest):
    def setUp(self):
        super().setUp()
        dice = random.Random(1)
        for name, events in [("mon", "abc"), ("tue", "dcb"), ("wed", "ea")]:
            self.write(name, "".join(" ".join(dice.choices(events, k=6)) + "\n" for _ in range(40)))
        self.tool("infer", "mon", "tue", "wed", *HORIZONS, "-o", "whole.json")


class Tables(Shards):
    def test_a_table_grows_by_the_day_and_gives_the_whole_logs_model(self):
        self.tool("table", "mon", *HORIZONS, "-o", "all.tails")
        self.tool("table", "all.tails", "tue", "-o", "all.tails")
        self.tool("table", "wed", *HORIZONS, "-o", "wed.tails")
        got = self.report("infer", "wed.tails", "all.tails", "-o", "m.json")
        self.assertEqual(got["traces"], 120)
        self.assertEqual(self.read("m.json"), self.read("whole.json"))
        self.refuses(["table", "all.tails", "wed", "-k", 2, "-o", "x.tails"], "--k-for 3:c")
        self.write("bad.tails", self.read("all.tails").replace('"a"', '"z"'))
        self.refuses(["infer", "bad.tails"], "checksum")

    def test_the_saved_table_of_each_version_loads(self):
        self.assertEqual(self.report("infer", ROOT / "tests/data/table-v1.tails")["states"], 17)


@unittest.skipUnless(MPI.exists(), "the MPI example is not built")
class Cluster(Shards):
    def ranks(self, *arguments):
        return subprocess.run(
            ["mpirun", "-n", "2", "--oversubscribe", "--mca", "btl", "self,vader", "--mca",
             "oob_tcp_if_include", "lo", *["--allow-run-as-root"] * (os.geteuid() == 0), MPI,
             *map(str, arguments)], cwd=self.folder, capture_output=True, text=True, timeout=120,
            # Open MPI keeps memory until the process ends.
            env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})

    def test_two_ranks_give_the_single_process_model(self):
        self.ranks("tails", "m.json", 1, "--k-for", "3:c", "mon", "tue", "wed").check_returncode()
        self.assertEqual(self.read("m.json"), self.read("whole.json"))

    def test_two_ranks_give_the_single_process_ensemble(self):
        lines = sorted(set(self.read("mon").splitlines()))
        self.write("train", "".join(f"{'+-'[i % 3 % 2]} {line}\n" for i, line in enumerate(lines)))
        self.ranks("ensemble", "m.json", 5, "train").check_returncode()
        self.tool("infer", "train", "--method", "edsm", "--ensemble", "random", "--members", 5,
                  "-o", "whole.json")
        self.assertEqual(self.read("m.json"), self.read("whole.json"))

    def test_a_case_in_two_shards_is_refused(self):
        shards = [self.write(name, f"case,event\n{name},a\n7,{name}\n") for name in "xy"]
        self.assertIn("case '7'", self.ranks("tails", "m.json", 2, *shards).stderr)
        self.assertFalse((self.folder / "m.json").exists())
