import subprocess

from harness import HOSTILE, TOOL, ToolTest


class Check(ToolTest):
    def setUp(self):
        super().setUp()
        self.tool("infer", "-", "-o", "m.json", stdin="open read close\nopen close\n")

    def test_each_reason(self):
        self.write("new", "open close\n\nopen seek\nclose\nopen read\n")
        rows = self.rows("check", "m.json", "new", status=1)
        self.assertEqual(rows[0], {"trace": 1, "accepted": True})
        keys = ("trace", "line", "position", "event", "reason", "expected")
        self.assertEqual([[row[key] for key in keys] for row in rows[1:]], [
            [2, 3, 1, "seek", "unknown_event", ["close", "read"]],
            [3, 4, 0, "close", "unexpected_event", ["open"]],
            [4, 5, 2, None, "early_end", ["close"]],
        ])

    def test_names_survive_saving(self):
        self.tool("infer", self.write("log", HOSTILE), "-o", "m.json")
        self.assertEqual([row["accepted"] for row in self.rows("check", "m.json", "log")],
                         [True] * 3)

    def test_control_characters_do_not_reach_the_terminal(self):
        output = self.tool("check", "m.json", "-", stdin="open \x1b[2J\n", status=1).stdout
        self.assertIn("unknown event '\\x1b[2J'", output)

    def test_a_full_disk_on_standard_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run([TOOL, "sample", self.folder / "m.json"], stdout=full,
                                  stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("standard output", done.stderr)

    def test_damaged_models(self):
        whole = self.read("m.json")
        for damaged in ["", whole[:-20], "[1]", whole.replace("read", "reap"), "[" * 100000]:
            self.refuses(["check", self.write("bad.json", damaged), "-"], "bad.json", stdin="a\n")
