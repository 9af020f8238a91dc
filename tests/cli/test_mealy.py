from harness import ToolTest

DOOR = "push/shut coin/ok push/open push/shut\ncoin/ok coin/back push/open coin/ok\n"


class Mealy(ToolTest):
    def setUp(self):
        super().setUp()
        self.tool("infer", self.write("door", DOOR), "--method", "mealy", "-o", "m.json",
                  "-o", "m.dot", "-o", "m.hpp", "-o", "m.svg")

    def test_it_responds_and_explains_rejections(self):
        for model in ("m.json", "m.dot"):
            self.assertEqual(self.report("respond", model, "coin", "coin", "coin", "push"),
                             {"outputs": ["ok", "back", "back", "open"], "guessed": [False] * 4})
            printed = self.tool("check", model, "-", stdin="coin/ok push/shut", status=1).stdout
            self.assertIn("on the input 'push', expected the output 'open'", printed)
        self.refuses(["respond", "m.json", "coins"], "'coin'")
        self.tool("diff", "m.json", "m.dot")

    def test_a_table_with_responses(self):
        rows = [f"{case},GET /{request},{response}\n" for case, line in enumerate(DOOR.splitlines())
                for request, response in (event.split("/") for event in line.split())]
        self.write("t.csv", "case,event,status\n" + "".join(rows))
        report = self.report("infer", "t.csv", "--response", "status", "-o", "t.json")
        self.assertEqual((report["method"], report["states"]), ("mealy", 2))
        self.assertEqual(self.report("respond", "t.json", "GET /push")["outputs"], ["shut"])
        self.tool("check", "t.json", "t.csv", "--response", "status")

    def test_errors_name_their_lines(self):
        self.refuses(["infer", self.write("bad", DOOR + "coin/ok coin/ok\n"), "--method", "mealy"],
                     "bad:3", "line 2", "'back'")
        self.refuses(["infer", self.write("bad", DOOR + "coin\n"), "--method", "mealy"], "bad:3")

    def test_spaces_around_the_slash_do_not_count(self):
        self.tool("diff", "m.json", self.write("s.dot", self.read("m.dot").replace("/", " / ")))
