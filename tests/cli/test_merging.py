import json
import random

from harness import DATA, ToolTest, needs_data

SMALL = "3 3\n1 2 log-in log-out\n1 2 log-in PUT/a:b\n0 2 log-out log-in\n\n"


class Merging(ToolTest):
    def events_of(self, text, *options):
        self.got = self.report("infer", self.write("in", text), "-o", "m.json", *options)
        return json.loads(self.read("m.json"))["events"]

    def test_formats_are_told_by_content(self):
        for text, name, traces, events in [
            (SMALL, "abbadingo", 3, ["PUT/a:b", "log-in", "log-out"]),
            ("\ufeffMy data\r\n\r\n" + SMALL.replace("\n", "\r\n"), "abbadingo", 3,
             ["PUT/a:b", "log-in", "log-out"]),
            ("2 2:1\n1 2 a:5 b:6/x\n0 1 b:7\n", "abbadingo", 2, ["a", "b"]),
            ("+ a b\n- \n? a\n- b\n", "stamina", 4, ["a", "b"]),
            ("3 2\n2 0 1\n0\n3 1 1 0\n", "pautomac", 3, ["0", "1"]),
            ("1 2\n7 7 7\n2 1\n", "lines", 3, ["1", "2", "7"]),
        ]:
            with self.subTest(text):
                self.assertEqual(self.events_of(text), events)
                self.assertEqual((self.got["format"], self.got["traces"]), (name, traces))

    def test_the_empty_trace(self):
        self.tool("infer", self.write("in", "3 1\n1 0\n0 1 a\n1 2 a a\n"), "-o", "m.json")
        rows = self.rows("check", "m.json", "in", status=1)
        self.assertEqual([row["accepted"] for row in rows], [True, False, True])

    def test_the_smallest_samples(self):
        for text in ("- a\n", "+\n- a\n", "+ a\n-\n", "+ a b\n- b\n"):
            for method in ("auto", "edsm", "rpni", "overlap", "alergia", "bayes", "best"):
                with self.subTest(text=text, method=method):
                    self.tool("infer", "-", "--method", method, "-o", "m.json", stdin=text)
                    self.assertEqual(self.report("score", "m.json", "-", stdin=text)["accuracy"], 1)

    def test_a_wrong_header_warns(self):
        done = self.tool("infer", self.write("in", "1" + SMALL[1:]), "--json")
        self.assertIn("warning: in:1: the header declares 1 trace but", done.stderr)
        self.assertEqual(json.loads(done.stdout)["traces"], 3)

    def test_bad_input(self):
        self.write("clash", "3 2\n1 2 a b\n0 1 a\n0 2 a b\n")
        self.write("good", "a b\n")
        self.write("small", SMALL)
        self.refuses(["infer", "clash"], "clash:4:", "line 2", "--majority")
        self.tool("infer", "clash", "--majority")
        self.refuses(["infer", self.write("short", "2 2\n1 2 a b\n0 3 a b\n")], "short:3:")
        self.refuses(["infer", self.write("unknown", "? a\n? b\n")], "no trace is labelled")
        for method in ("edsm", "rpni"):
            self.refuses(["infer", "good", "--method", method], "ktails", "bayes", "alergia")
        self.refuses(["infer", "small", "--method", "edsm", "-k", 3], "-k")
        self.refuses(["infer", "small", "--method", "rpni", "--blues", "all"], "--blues")
        self.refuses(["infer", "good", "--blues", "all"], "--blues")

    def test_ktails_on_labelled_input_counts_the_negatives_that_it_accepts(self):
        self.write("in", "+ a a\n- a\n- b\n")
        got = self.report("infer", "in", "-k", 1)
        self.assertEqual((got["method"], got["negatives_accepted"]), ("ktails", 1))

    def test_score(self):
        self.tool("infer", "-", "-o", "m.json", stdin="a\nb\n")
        got = self.report("score", "m.json", "-", stdin="+ a\n+ new\n+ a a\n- b\n- b b\n? a\n")
        self.assertAlmostEqual(got["accuracy"], 2 / 5)
        self.assertAlmostEqual(got["f1"], 2 / 5)
        self.assertAlmostEqual(got["bcr"], 2 / 5)
        self.assertEqual((got["true_positives"], got["false_negatives"]), (1, 2))
        self.assertEqual((got["negative"]["recall"], got["negative"]["precision"]), (1 / 2, 1 / 3))
        got = self.report("score", "m.json", "-", stdin="+ a\n")
        self.assertEqual((got["bcr"], got["negative"]["recall"]), (None, None))
        self.refuses(["score", "m.json", "-", "--label", "ok", "--positive", "yes"], "'yes'",
                     stdin="case,event,ok\n1,a,y\n")

    def test_two_very_long_traces(self):
        dice = random.Random(1)
        self.write("in", "".join(f"{sign} {' '.join(dice.choices('ab', k=10**6))}\n"
                                 for sign in "+-"))
        self.tool("infer", "in", "--method", "edsm", "-o", "m.json", timeout=300)
        self.assertEqual(self.report("score", "m.json", "in")["accuracy"], 1)

    @needs_data
    def test_abbadingo_sizes(self):
        for name, states in [("A", 61), ("2", 138)]:
            got = self.report("infer", DATA / f"abbadingo/{name}.train", "--method", "edsm")
            self.assertEqual(got["states"], states)

    @needs_data
    def test_stamina_files(self):
        for name, wanted in [("11.attribute-header.dat", "abbadingo"),
                             ("16.original-training.txt", "stamina")]:
            got = self.report("infer", DATA / "stamina" / name, "--method", "bayes")
            self.assertEqual(got["format"], wanted)
