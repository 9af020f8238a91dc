"""Every command names new events as the saved model or table did."""

import json

from harness import ROOT, ToolTest

HEADER = "case,activity,lifecycle\n"


class Naming(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("both", HEADER + "1,pay,start\n1,pay,complete\n2,pay,complete\n")
        self.write("one", HEADER + "7,pay,complete\n")

    def test_a_model(self):
        self.tool("infer", "both", "-o", "m.json", "-o", "m.dot")
        self.assertEqual(json.loads(self.read("m.json"))["events"], ["pay+complete", "pay+start"])
        self.tool("convert", "m.json", "--determinize", "-o", "again.json")
        for model in ("m.json", "m.dot", "again.json"):
            self.tool("check", model, "one")
        self.tool("infer", "both", "--event", "activity", "-o", "plain.json")
        self.tool("check", "plain.json", "both")
        self.tool("diff", "plain.json", "both")

    def test_a_table(self):
        self.tool("table", "both", "-o", "t.tails")
        self.tool("infer", "t.tails", "one", "-o", "m.json")
        self.tool("infer", "both", "one", "-k", 2, "-o", "whole.json")
        self.assertEqual(self.read("m.json"), self.read("whole.json"))
        self.tool("table", "one", "-o", "plain.tails")
        self.refuses(["infer", "t.tails", "plain.tails"], "lifecycle")

    def test_two_logs(self):
        found = self.report("diff", "one", "both", status=1)
        self.assertEqual((found["only_in_first"], found["only_in_second"]),
                         ([], [["pay+start", "pay+complete"]]))

    def test_saved_files_of_version_2_load(self):
        self.tool("check", ROOT / "tests/data/model-v2.json", "one")
        self.tool("diff", ROOT / "tests/data/table-v2.tails", "both")
